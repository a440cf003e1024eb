#pragma once

#include "models/chip/chip_spec.hpp"
#include "sim/replay/trace.hpp"

namespace stripesim {

/// The chip with the harvesting of the board that recorded the trace: what the trace uses cannot have been
/// fused. Throws `InputError` if the trace names a tile that no board of this kind has.
ChipSpec board_for(const Trace& trace, ChipSpec chip);

}  // namespace stripesim
