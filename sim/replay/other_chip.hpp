#pragma once

#include "sim/observe/launch.hpp"
#include "sim/replay/trace.hpp"

namespace stripesim {

/// A trace does not name its chip, and a small one can fit either floor plan. This warns if another
/// architecture predicts it clearly better than `result` does, or predicts it well and has its first core
/// where the trace starts.
std::optional<Finding> suspect_other_chip(const Trace& trace, const Launch& launch,
                                          const std::vector<std::string>& large_bytes);

}  // namespace stripesim
