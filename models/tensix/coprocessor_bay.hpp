#pragma once

#include <vector>

#include "models/coprocessor/coprocessor.hpp"

namespace stripesim {

class Tensix;

/// A tile's coprocessor and NCRISC's instruction RAM, and their wiring to the rest of the tile.
class CoprocessorBay final : private coprocessor::TilePort {
public:
    explicit CoprocessorBay(Tensix& tile);

    coprocessor::Coprocessor& unit() { return unit_; }
    std::span<std::uint8_t> instruction_ram() override { return instruction_ram_; }

private:
    std::optional<std::uint32_t> read_register(std::uint32_t address) override;
    bool write_register(std::uint32_t address, std::uint32_t value) override;
    void changed(AddressRange range, Cycle cycle) override;
    void invalidate_instruction_caches(std::uint32_t cores) override;
    void resume(Processor processor) override;
    void fail(Processor processor, const CoprocessorFault& fault) override;

    Tensix& tile_;
    std::vector<std::uint8_t> instruction_ram_;
    coprocessor::Coprocessor unit_;
};

}  // namespace stripesim
