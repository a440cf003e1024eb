#include "sim/support/document/toml_reader.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "sim/support/document/snapshot.hpp"

namespace stripesim {
namespace {

constexpr std::uint64_t most_toml_bytes = 4 << 20;
constexpr std::size_t most_table_keys = 1024;
constexpr int deepest_toml_nesting = 32;
/// toml++ recurses once for each part of a dotted key, with no limit of its own.
constexpr std::ptrdiff_t most_toml_dots = 20'000;

using SharedFileName = std::shared_ptr<const std::string>;

Value from_toml(const toml::node& node, const SharedFileName& file, int depth);

Value::Table entries_in_file_order(const toml::table& table, const SharedFileName& file, int depth) {
    std::vector<std::pair<const toml::key*, const toml::node*>> nodes;
    for (const auto& [key, node] : table) nodes.emplace_back(&key, &node);
    std::sort(nodes.begin(), nodes.end(),
              [](const auto& a, const auto& b) { return a.first->source().begin < b.first->source().begin; });
    Value::Table entries;
    entries.reserve(nodes.size());
    for (const auto& [key, node] : nodes) {
        entries.push_back({std::string(key->str()), from_toml(*node, file, depth + 1)});
    }
    return entries;
}

Value from_toml(const toml::node& node, const SharedFileName& file, int depth) {
    const int line = depth == 0 ? 0 : static_cast<int>(node.source().begin.line);
    if (depth > deepest_toml_nesting) {
        throw InputError({*file, line},
                         fmt::format("values are nested past the limit of {} levels", deepest_toml_nesting));
    }
    const auto placed = [&](Value::Data data) {
        Value value(std::move(data));
        value.set_where(file, line);
        return value;
    };
    if (const auto* number = node.as_integer()) return placed(number->get());
    if (const auto* number = node.as_floating_point()) return placed(number->get());
    if (const auto* flag = node.as_boolean()) return placed(flag->get());
    if (const auto* text = node.as_string()) return placed(text->get());
    if (node.is_table() && node.as_table()->size() > most_table_keys) {
        throw InputError({*file, line}, fmt::format("a table is past the limit of {} keys", most_table_keys));
    }
    if (const auto* table = node.as_table()) return placed(entries_in_file_order(*table, file, depth));
    const auto* array = node.as_array();
    if (!array)
        throw InputError({*file, line}, "no key takes a date or a time; put it in quotes if it is text");
    Value::List items;
    items.reserve(array->size());
    for (const toml::node& item : *array) items.push_back(from_toml(item, file, depth + 1));
    return placed(std::move(items));
}

Value parse_toml(std::string_view text, const std::string& file) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError({file}, "the file is UTF-16; save it as UTF-8, as TOML requires");
    }
    if (std::ranges::count(text, '.') > most_toml_dots) {
        throw InputError({file}, fmt::format("the file has more dots than the limit of {}, which bounds how "
                                             "deeply keys can be nested",
                                             most_toml_dots));
    }
    try {
        return from_toml(toml::parse(text), std::make_shared<const std::string>(file), 0);
    } catch (const toml::parse_error& error) {
        throw InputError(
            {file, static_cast<int>(error.source().begin.line)},
            fmt::format("not valid TOML at column {}: {}", error.source().begin.column, error.description()));
    }
}

}  // namespace

Value read_toml_file(const std::filesystem::path& file) {
    return parse_toml(read_input(file, most_toml_bytes), file.string());
}

std::optional<Value> parse_toml_value(std::string_view text) {
    try {
        Value document = parse_toml(fmt::format("value = {}", text), "");
        if (document.keys().size() != 1) return std::nullopt;
        return std::move(*document.find("value"));
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace stripesim
