#pragma once

#include "sim/scenario/place/program.hpp"

namespace stripesim {

/// Changes what a card does not repeat from run to run: when each RISC starts, and where DRAM is in its
/// refresh.
void disturb(Program& program, unsigned seed);

/// The part of that which needs no `Program`.
double drawn_refresh_phase(unsigned seed);

}  // namespace stripesim
