#pragma once

#include <nlohmann/json.hpp>

#include "sim/summary/run.hpp"

namespace stripesim {

template <class System>
void to_json(nlohmann::json& json, const Coord<System>& tile) {
    json = nlohmann::json::array({tile.x, tile.y});
}

template <class Items, class Convert>
nlohmann::json json_list(const Items& items, const Convert& convert) {
    auto list = nlohmann::json::array();
    for (const auto& item : items) list.push_back(convert(item));
    return list;
}

/// Adds `links`, `nius`, `endpoints`, `channels` and `flows`.
void add_loads(nlohmann::json& json, const Run& run);

nlohmann::json finding_json(const Finding& finding);

nlohmann::json configuration_json(const Run& run);

}  // namespace stripesim
