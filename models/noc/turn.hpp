#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "models/clock/cycle.hpp"

namespace stripesim {

/// The NoC advances in turns of this many cycles. Neither a flit nor a credit crosses a link in less, so
/// within a turn no router can affect another, and each can be advanced alone. Switch priority changes
/// between turns.
inline constexpr int turn_cycles = 7;

/// A set of cycles: bit n is n cycles after some start.
using CycleMask = std::uint32_t;

constexpr CycleMask first_cycles(int count) { return (CycleMask{1} << count) - 1; }

inline constexpr CycleMask whole_turn = first_cycles(turn_cycles);

constexpr int last_cycle(CycleMask cycles) { return 31 - std::countl_zero(cycles); }

/// A turn's worth of queueing, worked out in advance. Each mask lists the cycles at which the first, second,
/// third... flit of a stream can go.
struct TurnTables {
    using Row = std::array<std::uint8_t, whole_turn + 1>;

    /// [backlog][arrivals]: one flit a cycle from a queue that starts with a backlog.
    std::array<Row, turn_cycles + 1> drain{};
    /// [a][b]: each flit waits for both.
    std::array<Row, whole_turn + 1> after_both{};
    /// [ready][free]: each flit takes the next free cycle.
    std::array<Row, whole_turn + 1> fit{};
    /// [count][cycles]: only the first `count` flits.
    std::array<Row, turn_cycles + 1> first{};
};

extern const TurnTables turn_tables;

}  // namespace stripesim
