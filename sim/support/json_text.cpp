#include "sim/support/json_text.hpp"

#include <nlohmann/json.hpp>

namespace stripesim {

std::string json_line(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_string(std::string_view text) { return json_line(text); }

std::string as_utf8(std::string_view text) { return nlohmann::json::parse(json_string(text)); }

std::string json_text(const nlohmann::json& object) {
    std::string text = "{";
    for (auto field = object.begin(); field != object.end(); ++field) {
        text += (field == object.begin() ? "\n  " : ",\n  ") + json_line(field.key()) + ": ";
        if (!field->is_array() || field->empty() || !field->front().is_object()) {
            text += json_line(*field);
            continue;
        }
        for (auto record = field->begin(); record != field->end(); ++record) {
            text += (record == field->begin() ? "[\n    " : ",\n    ") + json_line(*record);
        }
        text += "\n  ]";
    }
    return text + "\n}\n";
}

}  // namespace stripesim
