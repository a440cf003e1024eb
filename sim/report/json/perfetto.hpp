#pragma once

#include <string>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// Zones, waits, transfers and bandwidth in the Trace Event format, which Perfetto opens.
/// The launch must have its timelines.
std::string perfetto_trace(const Launch& launch);

}  // namespace stripesim
