#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/presets/constant_types.hpp"
#include "sim/support/document/field.hpp"

namespace stripesim {

/// Ties the keys of a chip file to the members of a struct, which must outlive it.
class Constants {
public:
    /// Every number in the member, be it one or a list, must lie from `least` to `most`.
    template <class Member>
    void add(const char* key, Member& member, double least = 0, double most = 0) {
        add_custom(
            key,
            [&member, least, most](const Field& field) {
                read_constant(field, member, {least, most});
            },
            [&member] { return constant_value(member); });
    }
    template <class Member>
    void add_optional(const char* key, Member& member, double least = 0, double most = 0) {
        add(key, member, least, most);
        make_last_optional();
    }
    void make_last_optional() { constants_.back().required = false; }
    /// A file gives all the keys of this table or none. `exists` says whether the struct has them.
    void make_table_optional(const std::string& table, const std::function<bool()>& exists);
    void add_custom(const char* key, std::function<void(const Field&)> read, std::function<Value()> write);

    /// Reads every key of a table but those in `others`, over what earlier tables gave.
    void read(const Field& table, const Names& others);
    void require_all(const SourceLocation& where) const;
    /// Reports a mistake at whichever of these keys was given last.
    [[noreturn]] void fail(const Names& keys, const std::string& cause) const;

    Value values() const;

private:
    struct Constant {
        std::string key;
        std::function<void(const Field&)> read;
        std::function<Value()> write;
        bool required = true;
        std::optional<Field> given = {};
        int order = 0;
        /// Only in a table that is optional as a whole.
        std::function<bool()> exists = {};
    };

    void read_table(const Field& table, const std::string& prefix, const Names& others);
    Names keys_under(const std::string& prefix) const;

    std::vector<Constant> constants_;
    int reads_ = 0;
};

}  // namespace stripesim
