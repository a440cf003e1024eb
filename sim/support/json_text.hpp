#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace stripesim {

/// On one line. Bytes that are not UTF-8, which a kernel is free to print, become U+FFFD.
std::string json_line(const nlohmann::json& value);

/// Text in quotes, as JSON has it.
std::string json_string(std::string_view text);

/// The same text, with U+FFFD for bytes that are not UTF-8.
std::string as_utf8(std::string_view text);

/// An object with a line for each field, and for each record in a field's list.
std::string json_text(const nlohmann::json& object);

}  // namespace stripesim
