#pragma once

#include <algorithm>

#include "models/noc/turn.hpp"

namespace stripesim {

/// The flits in a buffer, or the credits for one, counted together with those still on their way. Flits of a
/// VC keep their order, so a count and the cycles of arrival say all that a queue of them would.
class Tokens {
public:
    explicit Tokens(int count = 0) : count_(count) {}

    /// `arrivals` counts from `turn`, the start of the present turn.
    void add(Cycle turn, CycleMask arrivals, int count) {
        arrivals_ = arriving_from(turn) | arrivals;
        origin_ = turn;
        count_ += count;
    }

    void take(int count) { count_ -= count; }

    CycleMask arriving_from(Cycle cycle) const {
        return static_cast<CycleMask>(std::uint64_t{arrivals_} >> std::min<Cycle>(cycle - origin_, 32));
    }

    int held_before(Cycle cycle) const { return count_ - std::popcount(arriving_from(cycle)); }

    /// The earliest cycles, counting from `cycle`, at which successive tokens could be used, one a cycle.
    CycleMask usable_from(Cycle cycle) const {
        const CycleMask arriving = arriving_from(cycle);
        const int held = std::min(count_ - std::popcount(arriving), turn_cycles);
        return turn_tables.drain[static_cast<std::size_t>(held)][arriving & whole_turn];
    }

private:
    Cycle origin_ = 0;
    CycleMask arrivals_ = 0;
    int count_;
};

}  // namespace stripesim
