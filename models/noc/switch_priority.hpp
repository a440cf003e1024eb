#pragma once

#include <cstddef>
#include <cstdint>

#include "models/noc/turn.hpp"

namespace stripesim {

/// Orders the lanes that want the same input or output in one cycle; the lowest goes first. The lane that has
/// waited most turns wins, and then the one that sent least in its last turn, so VCs share a link evenly.
/// It changes only between turns.
constexpr std::uint64_t switch_priority(std::size_t lane, Cycle last_turn, int flits_in_last_turn) {
    return static_cast<std::uint64_t>(last_turn + flits_in_last_turn) << 6U | lane;
}

/// Flits that have left by one of a router's two links.
struct LinkFlits {
    std::uint64_t requests = 0;
    std::uint64_t responses = 0;
};

}  // namespace stripesim
