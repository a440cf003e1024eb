#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace stripesim {

/// On one line. Bytes that are not UTF-8, which a kernel is free to print, become U+FFFD.
std::string json_line(const nlohmann::json& value);

/// An object with a line for each field, and for each record in a field's list.
std::string json_text(const nlohmann::json& object);

}  // namespace stripesim
