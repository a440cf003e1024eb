#include "sim/support/document/setting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "sim/support/document/toml_reader.hpp"
#include "sim/support/document/toml_writer.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_key_parts = 16;

std::string without_outer_spaces(std::string_view text) {
    const auto first = text.find_first_not_of(" \t");
    if (first == text.npos) return "";
    return std::string(text.substr(first, text.find_last_not_of(" \t") - first + 1));
}

/// `kernels[0].port` and `kernels.0.port` are the same.
Names key_parts(std::string_view path) {
    Names parts(1);
    for (const char letter : path) {
        if (letter == '.' || letter == '[') {
            parts.emplace_back();
        } else if (letter != ']') {
            parts.back() += letter;
        }
    }
    return parts;
}

Value& child_for_setting(Value& parent, const std::string& part, const Value& origin) {
    if (auto* list = parent.as<Value::List>()) {
        std::size_t index = 0;
        const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), index);
        if (error == std::errc{} && *end == '\0' && index < list->size()) return (*list)[index];
        throw InputError(origin.where(), fmt::format("found '{}' where a position in a list of {} was "
                                                     "expected, counting from 0",
                                                     part, list->size()));
    }
    auto* table = parent.as<Value::Table>();
    if (!table) throw InputError(origin.where(), fmt::format("'{}' follows a key that is not a table", part));
    if (Value* child = parent.find(part)) return *child;
    table->push_back({part, origin});
    return table->back().value;
}

}  // namespace

Setting parse_setting(std::string_view text) {
    const auto equals = text.find('=');
    if (equals != text.npos) {
        Setting setting{without_outer_spaces(text.substr(0, equals)),
                        without_outer_spaces(text.substr(equals + 1))};
        if (!setting.key.empty() && !setting.value.empty()) return setting;
    }
    throw InputError(
        fmt::format("found the setting '{}'; expected KEY=VALUE, such as chip.clock_mhz=800", text));
}

Settings parse_alternatives(std::string_view text) {
    const Setting whole = parse_setting(text);
    Settings settings;
    std::string value;
    const auto finish_value = [&] {
        settings.push_back(parse_setting(whole.key + "=" + std::exchange(value, "")));
    };
    int depth = 0;
    char quote = 0;
    for (const char letter : whole.value) {
        if (letter == ',' && depth == 0 && !quote) {
            finish_value();
            continue;
        }
        value += letter;
        if (quote) {
            if (letter == quote) quote = 0;
        } else if (letter == '"' || letter == '\'') {
            quote = letter;
        } else {
            depth += (letter == '[' || letter == '(' || letter == '{') -
                     (letter == ']' || letter == ')' || letter == '}');
        }
    }
    finish_value();
    return settings;
}

SourceLocation location_of(const Setting& setting) {
    constexpr std::size_t longest_shown = 60;
    if (!setting.where.file.empty()) return setting.where;
    return {fmt::format("setting {}={}", setting.key, setting.value.substr(0, longest_shown))};
}

Value& apply_setting(Value& root, std::string_view path, const Setting& setting) {
    const SourceLocation where = location_of(setting);
    Value origin{Value::Table{}};
    origin.set_where(std::make_shared<const std::string>(where.file), where.line);
    const Names parts = key_parts(path);
    if (parts.size() > most_key_parts) {
        throw InputError(where, fmt::format("the key has more parts than the limit of {}", most_key_parts));
    }
    Value* target = &root;
    Value* parent = nullptr;
    for (const std::string& part : parts)
        parent = std::exchange(target, &child_for_setting(*target, part, origin));

    auto value = parse_toml_value(setting.value);
    // As a number, the version 19.10 would become 19.1.
    const bool was_version = target->as<std::string>() && !target->is_expression() && !target->whole_number();
    if (value && value->as<double>() && (was_version || parts.back() == "firmware")) value.reset();
    *target = value ? std::move(*value) : Value(setting.value);
    target->take_where(origin);
    return *parent;
}

std::string setting_text(const Value& value) {
    const auto* text = value.as<std::string>();
    const bool bare =
        text && !text->empty() && *text == without_outer_spaces(*text) && !parse_toml_value(*text);
    return bare ? *text : inline_toml(value);
}

}  // namespace stripesim
