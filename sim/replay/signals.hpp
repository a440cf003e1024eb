#pragma once

#include "sim/replay/script.hpp"

namespace stripesim {

/// Decides which calls each semaphore wait was waiting for, since a trace has no semaphore ids. A signal is
/// the other RISC's set, or an increment or one-word write that reaches the core. A wait takes those that
/// were recorded before it ended and that no earlier wait took. If there are none and it did wait, it takes
/// the next.
void pair_signals(const Trace& trace, const FloorPlan& floor_plan, Cycle plain_call, Scripts& scripts);

}  // namespace stripesim
