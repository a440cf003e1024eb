#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "models/chip/chip.hpp"
#include "models/riscv/address_range.hpp"
#include "sim/device/launch/kernel_area.hpp"

namespace stripesim {

/// Finds which words of L1 steer a launch, from now until it ends.
class SteeringWatch final : private TransferObserver {
public:
    /// The chip must outlive it.
    SteeringWatch(Chip& chip, std::span<const NocCoord> tiles);
    ~SteeringWatch() override;
    SteeringWatch(const SteeringWatch&) = delete;
    SteeringWatch& operator=(const SteeringWatch&) = delete;

    /// What any of the tiles' cores has loaded or executed. Nothing if data, the clock or the host had a say
    /// too.
    std::optional<std::vector<AddressRange>> steering_words(const KernelArea& kernel_area) const;
    /// The watched part of a tile's L1, as it was at the start.
    std::span<const std::uint8_t> l1_at_start(NocCoord tile) const { return at_start_.at(tile); }

private:
    void issued(const Transfer& transfer) override;
    void landed(const Transfer& transfer, NocCoord tile, Cycle now) override;

    Chip& chip_;
    std::map<NocCoord, std::vector<std::uint8_t>> at_start_;
    bool is_unrepeatable_ = false;
};

}  // namespace stripesim
