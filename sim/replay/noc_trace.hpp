#pragma once

#include <string>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// The NoC calls of BRISC and NCRISC, as tt-metal's profiler would record them. The launch must have its
/// timelines.
std::string noc_trace(const Launch& launch);

}  // namespace stripesim
