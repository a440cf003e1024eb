#pragma once

#include <compare>
#include <cstdint>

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

/// Coordinates as NIU registers and NoC addresses hold them, in six bits each.
constexpr std::uint32_t pack_coordinates(TranslatedCoord at) {
    return static_cast<std::uint32_t>(at.y << 6 | at.x);
}
constexpr TranslatedCoord unpack_coordinates(std::uint32_t bits) {
    return {static_cast<int>(bits & 0x3FU), static_cast<int>(bits >> 6U & 0x3FU)};
}

/// A multicast's target: from `start` to `end` inclusive, in the NoC's own direction, wrapping if need be.
struct Rectangle {
    NocCoord start;
    NocCoord end;

    auto operator<=>(const Rectangle&) const = default;
};

/// The tiles that a multicast leaves out: those at or past `corner` along both axes.
struct Quadrant {
    NocCoord corner;
    /// Whether it lies towards higher coordinates.
    bool rightwards = false;
    bool downwards = false;

    bool holds(NocCoord tile) const {
        return (rightwards ? tile.x >= corner.x : tile.x <= corner.x) &&
               (downwards ? tile.y >= corner.y : tile.y <= corner.y);
    }
    auto operator<=>(const Quadrant&) const = default;
};

inline constexpr int noc_count = 2;

}  // namespace stripesim
