#pragma once

#include <nlohmann/json.hpp>

#include "models/floor_plan/coordinates.hpp"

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

}  // namespace stripesim
