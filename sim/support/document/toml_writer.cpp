#include "sim/support/document/toml_writer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stripesim {
namespace {

std::string toml_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        if (letter == '"' || letter == '\\') quoted += '\\';
        quoted += code < 0x20 || code == 0x7F ? fmt::format("\\u{:04X}", code) : std::string(1, letter);
    }
    return quoted + '"';
}

std::string toml_key(const std::string& key) { return is_identifier(key) ? key : toml_string(key); }

std::string toml_float(double number) {
    const std::string text = fmt::format("{}", number);
    return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

bool is_table_list(const Value& value) {
    const auto* list = value.as<Value::List>();
    return list && !list->empty() &&
           std::ranges::all_of(*list, [](const Value& item) { return item.as<Value::Table>() != nullptr; });
}

std::string key_line(const Value::Entry& entry) {
    return fmt::format("{} = {}\n", toml_key(entry.key), inline_toml(entry.value));
}

std::string toml_section(const std::string& header, const Value& table) {
    std::string text = "\n" + header + "\n";
    for (const auto& entry : *table.as<Value::Table>()) text += key_line(entry);
    return text;
}

/// A table that holds only tables is written as a section for each.
std::string toml_sections(const std::string& name, const Value& table) {
    const auto& entries = *table.as<Value::Table>();
    const auto is_table = [](const Value::Entry& entry) { return entry.value.as<Value::Table>() != nullptr; };
    if (entries.empty() || !std::ranges::all_of(entries, is_table))
        return toml_section("[" + name + "]", table);
    std::string text;
    for (const auto& [key, value] : entries)
        text += toml_section("[" + name + "." + toml_key(key) + "]", value);
    return text;
}

}  // namespace

std::string inline_toml(const Value& value) {
    if (const auto* flag = value.as<bool>()) return *flag ? "true" : "false";
    if (const auto* number = value.as<std::int64_t>()) return std::to_string(*number);
    if (const auto* number = value.as<double>()) return toml_float(*number);
    if (const auto* text = value.as<std::string>()) return toml_string(*text);
    std::string parts;
    const auto add = [&](const std::string& part) { parts += parts.empty() ? part : ", " + part; };
    if (const auto* list = value.as<Value::List>()) {
        for (const Value& item : *list) add(inline_toml(item));
        return "[" + parts + "]";
    }
    if (const auto* table = value.as<Value::Table>()) {
        for (const auto& entry : *table) add(toml_key(entry.key) + " = " + inline_toml(entry.value));
        return "{ " + parts + " }";
    }
    return "nil";
}

std::string toml_document(const Value& root) {
    std::string keys;
    std::string sections;
    for (const auto& entry : *root.as<Value::Table>()) {
        if (entry.value.as<Value::Table>()) {
            sections += toml_sections(toml_key(entry.key), entry.value);
        } else if (is_table_list(entry.value)) {
            for (const Value& item : *entry.value.as<Value::List>()) {
                sections += toml_section("[[" + toml_key(entry.key) + "]]", item);
            }
        } else {
            keys += key_line(entry);
        }
    }
    return keys + sections;
}

}  // namespace stripesim
