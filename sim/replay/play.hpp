#pragma once

#include "sim/observe/launch.hpp"
#include "sim/replay/script.hpp"

namespace stripesim {

/// Runs the scripts on a chip in a simulation of its own. Throws `InputError` if an NIU refuses a transfer.
Launch play_scripts(const Trace& trace, const Scripts& scripts, const ChipSpec& spec, Stepping stepping,
                    bool timelines);

}  // namespace stripesim
