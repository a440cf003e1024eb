#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "models/floor_plan/coordinates.hpp"
#include "models/support/generation.hpp"

namespace stripesim {

/// Where a host's access through a window goes.
struct TlbTarget {
    /// The one tile, or the end of a multicast's rectangle.
    TranslatedCoord end;
    std::optional<TranslatedCoord> multicast_start;
    /// A multicast that skips part of its rectangle.
    bool strided = false;
    int noc = 0;
    std::uint64_t address = 0;
    /// From here to the end of the window.
    std::uint64_t bytes_left = 0;
};

/// The PCIe tile's windows from its BARs onto the NoC (isa, PCIExpressTile). A host's accesses take no time
/// and stay in order, so the fields for ordering and VCs change nothing.
class TlbWindows {
public:
    explicit TlbWindows(Generation generation);

    /// Where the registers lie in BAR 0.
    static constexpr std::uint64_t registers_at = 0x1FC0'0000;
    std::span<std::uint8_t> registers() { return registers_; }

    /// Nothing if there is no window at this place.
    std::optional<TlbTarget> target(int bar, std::uint64_t offset) const;

private:
    TlbTarget decode(std::size_t window, unsigned window_bits, std::uint64_t offset) const;

    Generation generation_;
    std::vector<std::uint8_t> registers_;
};

}  // namespace stripesim
