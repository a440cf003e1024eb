#pragma once

#include "sim/study/tune/trials.hpp"
#include "sim/study/tune/workload.hpp"

namespace stripesim {

/// Tries other page sizes, CB depths, transfers in flight, numbers of cores, bank orders and staggers, one at
/// a time, and keeps each that gains. `workload` is that of the scenario with the params of `start`.
Trial turn_knobs(const Trial& start, const Workload& workload, Trials& trials);

}  // namespace stripesim
