#pragma once

#include "models/memory/tile_memory.hpp"

namespace stripesim {

class Tensix;

/// Joins a tile's NIUs to its bus, for the requests that read or write its registers.
class TileRegistersOnNoc final : public RegisterBus {
public:
    explicit TileRegistersOnNoc(Tensix& tile) : tile_(tile) {}

    std::optional<std::uint32_t> load(std::uint32_t address) const override;
    bool can_store(std::uint32_t address) const override;
    void store(std::uint32_t address, std::uint32_t value) override;

private:
    Tensix& tile_;
};

}  // namespace stripesim
