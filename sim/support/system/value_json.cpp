#include "sim/support/system/value_json.hpp"

#include <nlohmann/json.hpp>

namespace stripesim {

nlohmann::json json_of(const Value& value) {
    if (const auto* flag = value.as<bool>()) return *flag;
    if (const auto* number = value.as<std::int64_t>()) return *number;
    if (const auto* number = value.as<double>()) return *number;
    if (const auto* text = value.as<std::string>()) return *text;
    nlohmann::json json;
    if (const auto* list = value.as<Value::List>()) {
        json = nlohmann::json::array();
        for (const Value& item : *list) json.push_back(json_of(item));
    } else if (const auto* table = value.as<Value::Table>()) {
        json = nlohmann::json::object();
        for (const auto& entry : *table) json[entry.key] = json_of(entry.value);
    }
    return json;
}

Value value_of(const nlohmann::json& json) {
    if (json.is_boolean()) return Value(json.get<bool>());
    if (json.is_number_integer()) return Value(json.get<std::int64_t>());
    if (json.is_number()) return Value(json.get<double>());
    if (json.is_string()) return Value(json.get<std::string>());
    if (json.is_array()) {
        Value::List list;
        for (const auto& item : json) list.push_back(value_of(item));
        return Value(std::move(list));
    }
    if (!json.is_object()) return {};
    Value::Table table;
    for (auto entry = json.begin(); entry != json.end(); ++entry)
        table.push_back({entry.key(), value_of(*entry)});
    return Value(std::move(table));
}

}  // namespace stripesim
