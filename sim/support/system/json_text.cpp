#include "sim/support/system/json_text.hpp"

#include <nlohmann/json.hpp>

namespace stripesim {

std::string json_line(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_string(std::string_view text) { return json_line(text); }

std::string as_utf8(std::string_view text) { return nlohmann::json::parse(json_string(text)); }

std::string json_text(const nlohmann::json& object, const LongList& long_list) {
    std::string text = "{";
    for (auto field = object.begin(); field != object.end(); ++field) {
        text += (field == object.begin() ? "\n  " : ",\n  ") + json_line(field.key()) + ": ";
        const bool is_long = long_list.size > 0 && field.key() == long_list.field;
        if (!is_long && (!field->is_array() || field->empty() || !field->front().is_object())) {
            text += json_line(*field);
            continue;
        }
        for (std::size_t index = 0; index < (is_long ? long_list.size : field->size()); ++index) {
            text += index == 0 ? "[\n    " : ",\n    ";
            text += is_long ? json_line(long_list.record(index)) : json_line(field->at(index));
        }
        text += "\n  ]";
    }
    return std::move(text) + "\n}\n";
}

}  // namespace stripesim
