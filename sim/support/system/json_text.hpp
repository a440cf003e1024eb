#pragma once

#include <functional>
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

/// The records of one field, made one at a time.
struct LongList {
    std::string_view field;
    std::size_t size = 0;
    std::function<nlohmann::json(std::size_t)> record;
};

/// An object with a line for each field, and for each record in a field's list. The long list, unless it is
/// empty, stands for the object's field of that name.
std::string json_text(const nlohmann::json& object, const LongList& long_list = {});

}  // namespace stripesim
