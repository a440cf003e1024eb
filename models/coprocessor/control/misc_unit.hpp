#pragma once

#include "models/coprocessor/state/state.hpp"

namespace stripesim::coprocessor {

/// The miscellaneous unit: the instructions that change the address counters, and SETDVALID.
void execute_misc(State& state, Instruction instruction);

/// The form of REG2FLOP that sets an address counter from a GPR.
void move_gpr_to_counter(State& state, Instruction instruction);

}  // namespace stripesim::coprocessor
