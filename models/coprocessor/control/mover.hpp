#pragma once

#include <array>

#include "models/coprocessor/control/tile_port.hpp"
#include "models/memory/device.hpp"
#include "models/memory/l1_use.hpp"

namespace stripesim {
class Archive;
}

namespace stripesim::coprocessor {

/// TDMA-RISC's registers, and the mover behind them, which copies within L1 and fills NCRISC's instruction
/// RAM.
class Mover final : public Device {
public:
    static constexpr std::uint32_t status_offset = 0x14;

    Mover(std::span<std::uint8_t> l1, TilePort& tile, double bytes_per_cycle)
        : l1_(l1), tile_(tile), bytes_per_cycle_(bytes_per_cycle) {}

    Cycle busy_until() const { return busy_until_; }

    std::optional<std::uint32_t> load(std::uint32_t offset, Cycle cycle) const override;
    StoreKind store_kind(std::uint32_t offset, std::uint32_t value) const override;
    std::optional<TransferFault> store(std::uint32_t offset, std::uint32_t value, Cycle cycle,
                                       Issuer issuer) override;

    void carry(Archive& archive);

    L1Use* l1_use = nullptr;

private:
    struct Move {
        std::uint64_t from = 0;
        std::uint64_t to = 0;
        std::uint32_t bytes = 0;
        bool copies = false;
        bool into_l1 = false;
    };

    Move described() const;
    bool is_modelled(const Move& move) const;
    void start(const Move& move, Cycle cycle);

    std::span<std::uint8_t> l1_;
    TilePort& tile_;
    double bytes_per_cycle_;
    std::array<std::uint32_t, 4> parameters_{};
    std::array<std::uint32_t, 2> clock_gating_{};
    Cycle busy_until_ = 0;
};

}  // namespace stripesim::coprocessor
