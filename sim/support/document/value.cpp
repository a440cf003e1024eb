#include "sim/support/document/value.hpp"

#include <charconv>
#include <cmath>
#include <utility>

namespace stripesim {
namespace {

std::optional<std::int64_t> exact_integer(double number) {
    if (!(std::abs(number) < 0x1p62) || number != std::floor(number)) return std::nullopt;
    return static_cast<std::int64_t>(number);
}

std::optional<std::int64_t> parse_size(std::string_view text) {
    double count = 0;
    const auto [unit_start, error] = std::from_chars(text.begin(), text.end(), count);
    if (error != std::errc{}) return std::nullopt;
    const std::string_view unit(unit_start, text.end());
    for (const char* name : {"B", "KiB", "MiB", "GiB"}) {
        if (same_name(unit, name)) return exact_integer(count);
        count *= 1024;
    }
    return std::nullopt;
}

}  // namespace

Value::Value() = default;
Value::Value(Data data) : data_(std::move(data)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

bool Value::is_expression() const { return as<std::string>() && as<std::string>()->starts_with('='); }

std::optional<std::int64_t> Value::whole_number() const {
    if (const auto* number = as<std::int64_t>()) return *number;
    if (const auto* number = as<double>()) return exact_integer(*number);
    if (const auto* text = as<std::string>()) return parse_size(*text);
    return std::nullopt;
}

const Value* Value::find(std::string_view key) const {
    if (const auto* table = as<Table>()) {
        for (const Entry& entry : *table) {
            if (entry.key == key) return &entry.value;
        }
    }
    return nullptr;
}

Value* Value::find(std::string_view key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

Names Value::keys() const {
    Names names;
    if (const auto* table = as<Table>()) {
        for (const Entry& entry : *table) names.push_back(entry.key);
    }
    return names;
}

void Value::set_where(std::shared_ptr<const std::string> file, int line) {
    file_ = std::move(file);
    line_ = line;
}

void Value::take_where(const Value& other) {
    set_where(other.file_, other.line_);
    if (auto* list = as<List>()) {
        for (Value& item : *list) item.take_where(other);
    } else if (auto* table = as<Table>()) {
        for (Entry& entry : *table) entry.value.take_where(other);
    }
}

}  // namespace stripesim
