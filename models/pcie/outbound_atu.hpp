#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "models/support/generation.hpp"

namespace stripesim {

/// The way from the NoC, through the PCIe tile's outbound iATU, to the host's addresses (isa,
/// PCIExpressTile; the registers are those that umd programs).
class OutboundAtu {
public:
    explicit OutboundAtu(Generation generation) : generation_(generation) {}

    /// The register at this offset in BAR 2, if it is one of these.
    std::uint32_t* register_at(std::uint64_t offset);

    /// Where these bytes of the PCIe tile lie in the host's memory. Nothing if they are not the host's, or
    /// cross the end of a region.
    std::optional<std::uint64_t> to_host(std::uint64_t address, std::uint64_t size) const;

private:
    using Region = std::array<std::uint32_t, 9>;

    std::optional<std::uint64_t> through_regions(std::uint64_t address, std::uint64_t size) const;

    Generation generation_;
    std::array<Region, 16> regions_{};
};

}  // namespace stripesim
