#pragma once

#include "models/coprocessor/state/state.hpp"
#include "models/coprocessor/unpack/settings.hpp"
#include "models/coprocessor/unpack/work.hpp"

namespace stripesim::coprocessor::unpack {

/// Gives the unpacker's bank to the matrix unit, and goes on to the other.
void hand_over(Src& src, DataFormat format);

/// UNPACR_NOP: what an unpacker does in order with its moves, without reading L1.
SrcNeeds nop_needs(const State& state, Instruction instruction);
UnpackWork execute_nop(State& state, Instruction instruction, const Settings& settings);

}  // namespace stripesim::coprocessor::unpack
