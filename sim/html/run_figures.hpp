#pragma once

#include "sim/html/markup.hpp"
#include "sim/summary/run.hpp"
#include "sim/summary/summary.hpp"

namespace stripesim {

Html findings_html(const std::vector<Finding>& findings);
Html params_html(const std::vector<std::pair<std::string, std::string>>& params);

/// The load on every link of both NoCs, and the routes of whichever core the reader points at.
Html floor_plan_figure(const Run& run, const Summary& summary);

/// Each endpoint in use and each channel, against its ceiling.
Html dram_figure(const Run& run);

Html bandwidth_figure(const Result& result);

/// Each RISC's finish time against the hops that its data makes; in a steady-rate run, its rate.
Html distance_figure(const Run& run);

/// A lane for each RISC. The result must have its timelines.
Html timeline_figure(const Result& result);

}  // namespace stripesim
