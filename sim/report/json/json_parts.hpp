#pragma once

#include "sim/observe/json_lists.hpp"
#include "sim/observe/launch.hpp"

namespace stripesim {

/// Adds `links`, `nius`, `endpoints`, `channels` and `flows`.
void add_loads(nlohmann::json& json, const Launch& launch);

nlohmann::json finding_json(const Finding& finding);

}  // namespace stripesim
