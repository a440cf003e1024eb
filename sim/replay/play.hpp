#pragma once

#include "sim/replay/script.hpp"
#include "sim/result/result.hpp"

namespace stripesim {

/// Runs the scripts on a chip in a simulation of its own. Throws `InputError` if an NIU refuses a transfer.
Result play_scripts(const Trace& trace, const Scripts& scripts, const ChipSpec& spec, Stepping stepping,
                    bool timelines);

}  // namespace stripesim
