#include "models/noc/turn.hpp"

namespace stripesim {
namespace {

constexpr CycleMask earliest(CycleMask cycles) { return cycles & (~cycles + 1); }

constexpr std::uint8_t drain(CycleMask backlog, CycleMask arrivals) {
    // Each flit of the backlog pushes the stream into one more of the cycles that it would have left idle.
    for (; backlog > 0; --backlog) arrivals |= arrivals + 1;
    return static_cast<std::uint8_t>(arrivals & whole_turn);
}

constexpr std::uint8_t after_both(CycleMask a, CycleMask b) {
    CycleMask cycles = 0;
    for (; a != 0 && b != 0; a &= a - 1, b &= b - 1)
        cycles |= earliest(a) > earliest(b) ? earliest(a) : earliest(b);
    return static_cast<std::uint8_t>(cycles);
}

constexpr std::uint8_t fit(CycleMask ready, CycleMask free) {
    CycleMask cycles = 0;
    for (; ready != 0 && free != 0; ready &= ready - 1, free &= free - 1) {
        free &= ~(earliest(ready) - 1);
        cycles |= earliest(free);
    }
    return static_cast<std::uint8_t>(cycles);
}

constexpr std::uint8_t first(CycleMask count, CycleMask cycles) {
    CycleMask rest = cycles;
    for (; count > 0; --count) rest &= rest - 1;
    return static_cast<std::uint8_t>(cycles & ~rest);
}

template <class Table>
constexpr Table tabulate(std::uint8_t (*entry)(CycleMask, CycleMask)) {
    Table table{};
    for (CycleMask row = 0; auto& cells : table) {
        for (CycleMask column = 0; auto& cell : cells) cell = entry(row, column++);
        ++row;
    }
    return table;
}

}  // namespace

constinit const TurnTables turn_tables{
    tabulate<decltype(TurnTables::drain)>(drain),
    tabulate<decltype(TurnTables::after_both)>(after_both),
    tabulate<decltype(TurnTables::fit)>(fit),
    tabulate<decltype(TurnTables::first)>(first),
};

}  // namespace stripesim
