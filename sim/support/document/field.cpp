#include "sim/support/document/field.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/support/document/toml_writer.hpp"

namespace stripesim {
namespace {

/// Such a value has a setting for its file, and no line.
bool is_from_command_line(const Value& value) {
    return value.where().line == 0 && !value.where().file.empty();
}

std::string describe_found(const Value& value) {
    constexpr std::size_t longest_shown = 80;
    if (value.is_nil()) return "nil (in an expression, lists count from 1)";
    if (value.as<Value::Table>()) return "a table";
    std::string text = inline_toml(value);
    if (text.size() <= longest_shown) return text;
    if (const auto* list = value.as<Value::List>()) return fmt::format("a list of {}", list->size());
    return "a long string";
}

}  // namespace

Field::Field(std::shared_ptr<const Value> value, std::string path, Evaluator* evaluator)
    : value_(std::move(value)), path_(std::move(path)), evaluator_(evaluator) {}

void Field::fail(const std::string& cause) const {
    throw InputError(where(), path_.empty() ? cause : path_ + ": " + cause);
}

void Field::expected(const std::string& accepted) const {
    fail(fmt::format("found {}; expected {}", describe_found(*value_), accepted));
}

std::int64_t Field::whole_number(std::int64_t least, std::int64_t most) const {
    const auto number = value_->whole_number();
    if (number && *number >= least && *number <= most) return *number;
    const char* hint = "";
    if (!number && is_text())
        hint = " (a number takes no quotes, a size is written \"96 KiB\", and an expression starts with =)";
    if (!number && value_->as<double>()) hint = " (in an expression, // divides and rounds down)";
    expected(fmt::format("a whole number from {} to {}{}", least, most, hint));
}

double Field::number(double least, double most) const {
    std::optional<double> number;
    if (const auto whole = value_->whole_number()) number = static_cast<double>(*whole);
    if (const auto* real = value_->as<double>()) number = *real;
    if (number && *number >= least && *number <= most) return *number;
    if (least == std::numeric_limits<double>::lowest()) expected("a finite number");
    expected(fmt::format("a number from {} to {}", least, most));
}

bool Field::boolean() const {
    if (!value_->as<bool>()) expected("true or false");
    return *value_->as<bool>();
}

std::string Field::text() const {
    if (!is_text()) expected("a string in quotes");
    return *value_->as<std::string>();
}

std::size_t Field::choice(const Names& names, const std::string& noun) const {
    if (!is_text()) expected(list_names(names));
    const std::string name = text();
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (same_name(name, names[i])) return i;
    }
    fail(fmt::format("unknown {} '{}'. {}", noun, name, suggest_name(name, names)));
}

std::filesystem::path Field::existing_path(const std::filesystem::path& folder) const {
    std::error_code ignored;
    const bool typed = via_command_line_ || is_from_command_line(*value_);
    auto path =
        typed && std::filesystem::exists(text(), ignored) ? std::filesystem::path(text()) : folder / text();
    if (text().empty() || !std::filesystem::exists(path, ignored)) {
        fail(fmt::format("'{}' does not exist (paths are relative to the file that names them)",
                         path.string()));
    }
    return path;
}

Field Field::child(const Value& value, std::string path) const {
    return Field(std::shared_ptr<const Value>(value_, &value), std::move(path), evaluator_);
}

Field Field::evaluated() const {
    if (!evaluator_ || !value_->is_expression()) return *this;
    Value result = evaluator_->evaluate(std::string_view(*value_->as<std::string>()).substr(1), *this);
    const bool typed = is_from_command_line(result);
    result.take_where(*value_);
    Field field(std::make_shared<const Value>(std::move(result)), path_);
    field.via_command_line_ = typed;
    return field;
}

Field Field::item(std::size_t index) const {
    return child(value_->as<Value::List>()->at(index), path_ + "[" + std::to_string(index) + "]").evaluated();
}

std::vector<Field> Field::items() const {
    if (!is_list()) expected(is_table() ? fmt::format("a list: write [[{}]]", path_) : "a list in [ ]");
    std::vector<Field> fields;
    for (std::size_t i = 0; i < value_->as<Value::List>()->size(); ++i) fields.push_back(item(i));
    return fields;
}

std::vector<Field> Field::items(std::size_t count, const std::string& accepted) const {
    if (!is_list() || value_->as<Value::List>()->size() != count) expected(accepted);
    return items();
}

Names Field::keys() const {
    if (!is_table()) expected("a table");
    return value_->keys();
}

void Field::allow_keys(const Names& names) const {
    for (const std::string& key : keys()) {
        if (std::ranges::find(names, key) != names.end()) continue;
        unevaluated(key).fail(fmt::format("unknown key '{}'. {}", key, suggest_name(key, names)));
    }
}

Field Field::unevaluated(std::string_view key) const {
    if (!is_table()) expected("a table");
    const Value* value = value_->find(key);
    if (!value) fail(fmt::format("the key '{}' is missing", key));
    return child(*value, path_.empty() ? std::string(key) : path_ + "." + std::string(key));
}

Field Field::at(std::string_view key) const { return unevaluated(key).evaluated(); }

std::optional<Field> Field::find(std::string_view key) const {
    if (!is_table()) expected("a table");
    return has(key) ? std::optional(at(key)) : std::nullopt;
}

void Field::forbid_both(std::string_view a, std::string_view b) const {
    if (has(a) && has(b)) unevaluated(b).fail(fmt::format("give '{}' or '{}', not both", a, b));
}

std::string Field::text_or(std::string_view key, const std::string& fallback) const {
    return has(key) ? at(key).text() : fallback;
}

std::string Field::label_or(std::string_view key, const std::string& fallback) const {
    try {
        return text_or(key, fallback);
    } catch (const InputError&) {
        return unevaluated(key).text();
    }
}

std::size_t Field::choice_at(std::string_view key, const Names& names) const {
    return has(key) ? at(key).choice(names, std::string(key)) : 0;
}

std::vector<Field> Field::items_at(std::string_view key) const {
    constexpr std::size_t most_items = 10'000;
    if (!has(key)) return {};
    const Field list = at(key);
    if (list.is_list() && list.value().as<Value::List>()->size() > most_items) {
        list.fail(fmt::format("the list is past the limit of {} entries", most_items));
    }
    return list.items();
}

}  // namespace stripesim
