#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/support/input_error.hpp"
#include "sim/support/names.hpp"

namespace stripesim {

/// A TOML value or the result of an expression, and where it was written. Tables keep the order of the file.
class Value {
public:
    struct Entry;
    using List = std::vector<Value>;
    using Table = std::vector<Entry>;
    using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Table>;

    Value();
    explicit Value(Data data);
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    template <class Number>
    static Value integer(Number number);
    template <class Numbers>
    static Value integers(const Numbers& numbers);

    /// Null if it holds another type.
    template <class Type>
    const Type* as() const {
        return std::get_if<Type>(&data_);
    }
    template <class Type>
    Type* as() {
        return std::get_if<Type>(&data_);
    }
    bool is_nil() const { return data_.index() == 0; }
    /// Whether it is a string that starts with `=`.
    bool is_expression() const;
    /// An integer, a float with no fraction, or a size such as "96 KiB".
    std::optional<std::int64_t> whole_number() const;

    /// Null if this is not a table or lacks the key.
    const Value* find(std::string_view key) const;
    Value* find(std::string_view key);
    Names keys() const;

    SourceLocation where() const { return {file_ ? *file_ : "", line_}; }
    void set_where(std::shared_ptr<const std::string> file, int line);
    /// Gives this value and all inside it the place of `other`.
    void take_where(const Value& other);

private:
    Data data_;
    std::shared_ptr<const std::string> file_;
    int line_ = 0;
};

struct Value::Entry {
    std::string key;
    Value value;
};

template <class Number>
Value Value::integer(Number number) {
    return Value(static_cast<std::int64_t>(number));
}

template <class Numbers>
Value Value::integers(const Numbers& numbers) {
    List list;
    for (const auto number : numbers) list.push_back(integer(number));
    return Value(std::move(list));
}

}  // namespace stripesim
