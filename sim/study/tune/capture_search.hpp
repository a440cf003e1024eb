#pragma once

#include "sim/study/tune/trials.hpp"

namespace stripesim {

/// Tries what can be changed of a captured launch without compiling it again: the depth of its CBs, and then
/// the built-in port policies.
void search_capture(const TuneRequest& request, const Trial& start, Trials& trials);

}  // namespace stripesim
