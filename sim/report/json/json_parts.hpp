#pragma once

#include "sim/observe/json_lists.hpp"
#include "sim/observe/launch.hpp"
#include "sim/report/json/summary.hpp"

namespace stripesim {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BottleneckSummary, kind, where, load, sentence, advice)

/// Adds `links`, `nius`, `endpoints`, `channels` and `flows`.
void add_loads(nlohmann::json& json, const Launch& launch);

ChipSummary chip_summary(const Launch& launch);
nlohmann::json finding_json(const Finding& finding);

}  // namespace stripesim
