#pragma once

#include "models/clock/cycle.hpp"

namespace stripesim::coprocessor {

/// When an instruction that has come to its wait gate does what.
struct Slot {
    /// Its unit takes it.
    Cycle start = 0;
    /// Its thread's next instruction may follow.
    Cycle next = 0;
    /// It has left the unit's pipeline.
    Cycle done = 0;
    /// For how long it kept others from the unit.
    Cycle busy = 0;
};

}  // namespace stripesim::coprocessor
