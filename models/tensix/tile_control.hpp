#pragma once

#include <array>
#include <functional>

#include "models/memory/device.hpp"
#include "models/riscv/address_range.hpp"
#include "models/tensix/tile_registers.hpp"

namespace stripesim {

class Archive;

/// A tile's cycle counter, which can only be read.
class WallClock final : public Device {
public:
    static constexpr AddressRange registers{tile_register::wall_clock_low, 12};

    std::optional<std::uint32_t> load(std::uint32_t offset, Cycle cycle) const override {
        return static_cast<std::uint32_t>(offset == 0 ? cycle : cycle >> 32);
    }
};

/// The addresses at which a tile's cores start.
class ResetPcs final : public Device {
public:
    std::uint32_t of(Processor processor) const;

    std::optional<std::uint32_t> load(std::uint32_t offset, Cycle cycle) const override;
    StoreKind store_kind(std::uint32_t offset, std::uint32_t value) const override;
    std::optional<TransferFault> store(std::uint32_t offset, std::uint32_t value, Cycle cycle,
                                       Issuer issuer) override;
    void carry(Archive& archive);

private:
    std::array<std::uint32_t, tile_register::reset_pc_bytes / 4> words_{};
};

/// The register that holds a tile's cores in reset. At first it holds them all.
class SoftReset final : public Device {
public:
    using Listener = std::function<void(Processor processor, bool held, Cycle cycle)>;

    /// The listener hears of each core that enters or leaves reset.
    SoftReset(Listener listener, std::function<void()> reset_packers);

    std::optional<std::uint32_t> load(std::uint32_t offset, Cycle cycle) const override;
    StoreKind store_kind(std::uint32_t offset, std::uint32_t value) const override;
    std::optional<TransferFault> store(std::uint32_t offset, std::uint32_t value, Cycle cycle,
                                       Issuer issuer) override;
    void carry(Archive& archive);

private:
    Listener listener_;
    std::function<void()> reset_packers_;
    std::uint32_t value_;
};

}  // namespace stripesim
