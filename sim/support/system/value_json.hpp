#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sim/support/document/value.hpp"

namespace stripesim {

nlohmann::json json_of(const Value& value);
Value value_of(const nlohmann::json& json);

}  // namespace stripesim
