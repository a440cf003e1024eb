#pragma once

#include <compare>

namespace stripesim {

template <class System>
struct Coord {
    int x = 0;
    int y = 0;

    auto operator<=>(const Coord&) const = default;
};

/// Counts the live Tensix columns and rows from (0,0). Scenarios use these.
using LogicalCoord = Coord<struct LogicalSystem>;
/// A tile's place on the die, as NoC 0 numbers it. The models use these on both NoCs.
using NocCoord = Coord<struct NocSystem>;
/// What a kernel writes to an NIU. tt-metal also calls these virtual.
using TranslatedCoord = Coord<struct TranslatedSystem>;

/// A multicast's target: from `start` to `end` inclusive, in the NoC's own direction, wrapping if need be.
struct Rectangle {
    NocCoord start;
    NocCoord end;

    auto operator<=>(const Rectangle&) const = default;
};

inline constexpr int noc_count = 2;

}  // namespace stripesim
