#pragma once

#include "sim/observe/launch.hpp"
#include "sim/report/html/markup.hpp"
#include "sim/report/json/summary.hpp"

namespace stripesim {

Html findings_html(const std::vector<Finding>& findings);
/// What qualifies a verdict: the phases, and the distance to the roofline.
Html limits_html(const Launch& launch);
Html params_html(const std::vector<std::pair<std::string, std::string>>& params);

/// The load on every link of both NoCs, and the routes of whichever core the reader points at.
Html floor_plan_figure(const Launch& launch, const Summary& summary);

/// Each endpoint in use and each channel, against its ceiling.
Html dram_figure(const Launch& launch);

Html bandwidth_figure(const Launch& launch);

/// Each RISC's finish time against the hops that its data makes; in a steady-rate run, its rate.
Html distance_figure(const Launch& launch);

/// A lane for each RISC. The launch must have its timelines.
Html timeline_figure(const Launch& launch);

}  // namespace stripesim
