#pragma once

#include <string>

#include "sim/summary/run.hpp"

namespace stripesim {

/// Zones, waits, transfers and bandwidth in the Trace Event format, which Perfetto opens.
/// For both traces the result must have its timelines.
std::string perfetto_trace(const Run& run);

/// The NoC calls of BRISC and NCRISC, as tt-metal's profiler would record them.
std::string noc_trace(const Result& result);

}  // namespace stripesim
