#pragma once

#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/support/document/value.hpp"

namespace stripesim {

class Field;

class Evaluator {
public:
    virtual ~Evaluator() = default;
    /// The result of the Lua in `source`. Mistakes are reported at `field`.
    virtual Value evaluate(std::string_view source, const Field& field) = 0;
};

/// A value with the path of its key, read as the type that the key takes. Anything else throws an
/// `InputError` with the file, the line, the key, what was found and what was expected. An expression is
/// evaluated when it is fetched from its parent, so fetching it again for another core gives that core's
/// value.
class Field {
public:
    explicit Field(std::shared_ptr<const Value> value, std::string path = "", Evaluator* evaluator = nullptr);

    const Value& value() const { return *value_; }
    const std::string& path() const { return path_; }
    SourceLocation where() const { return value_->where(); }
    bool is_text() const { return value_->as<std::string>() != nullptr; }
    bool is_list() const { return value_->as<Value::List>() != nullptr; }
    bool is_table() const { return value_->as<Value::Table>() != nullptr; }

    [[noreturn]] void fail(const std::string& cause) const;
    [[noreturn]] void expected(const std::string& accepted) const;

    template <class Integer>
    Integer integer(Integer least, Integer most) const {
        return static_cast<Integer>(
            whole_number(static_cast<std::int64_t>(least), static_cast<std::int64_t>(most)));
    }
    double number(double least = std::numeric_limits<double>::lowest(),
                  double most = std::numeric_limits<double>::max()) const;
    bool boolean() const;
    std::string text() const;
    /// The position in `names` of the one that it spells, in any letter case.
    std::size_t choice(const Names& names, const std::string& noun) const;
    /// A file or folder that exists, relative to `folder`. One from the command line is first sought from the
    /// working folder.
    std::filesystem::path existing_path(const std::filesystem::path& folder) const;

    std::vector<Field> items() const;
    std::vector<Field> items(std::size_t count, const std::string& accepted) const;
    Field item(std::size_t index) const;

    /// The rest need a table.
    Names keys() const;
    void allow_keys(const Names& names) const;
    bool has(std::string_view key) const { return value_->find(key) != nullptr; }
    std::optional<Field> find(std::string_view key) const;
    Field at(std::string_view key) const;
    /// As `at`, but an expression is left as text.
    Field unevaluated(std::string_view key) const;
    /// Refuses the table if it has both keys.
    void forbid_both(std::string_view a, std::string_view b) const;

    template <class Integer>
    Integer integer_or(std::string_view key, Integer fallback, Integer least, Integer most) const {
        return has(key) ? at(key).integer(least, most) : fallback;
    }
    std::string text_or(std::string_view key, const std::string& fallback) const;
    /// As `text_or`, for words that are only shown: one that starts with `=` but gives no string stays as
    /// written.
    std::string label_or(std::string_view key, const std::string& fallback) const;
    bool flag(std::string_view key) const { return has(key) && at(key).boolean(); }
    /// The first name if the key is absent.
    std::size_t choice_at(std::string_view key, const Names& names) const;
    /// None if the key is absent.
    std::vector<Field> items_at(std::string_view key) const;

    /// The result if this is an expression, and otherwise this.
    Field evaluated() const;

private:
    std::int64_t whole_number(std::int64_t least, std::int64_t most) const;
    Field child(const Value& value, std::string path) const;

    std::shared_ptr<const Value> value_;
    std::string path_;
    Evaluator* evaluator_;
    /// Whether it is the value of a param that was set there.
    bool via_command_line_ = false;
};

}  // namespace stripesim
