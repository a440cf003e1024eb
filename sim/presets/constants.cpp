#include "sim/presets/constants.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stripesim {

void Constants::add_custom(const char* key, std::function<void(const Field&)> read,
                           std::function<Value()> write) {
    constants_.push_back({key, std::move(read), std::move(write)});
}

void Constants::make_table_optional(const std::string& table, const std::function<bool()>& exists) {
    for (Constant& constant : constants_) {
        if (constant.key.starts_with(table + '.')) constant.exists = exists;
    }
}

Names Constants::keys_under(const std::string& prefix) const {
    Names keys;
    for (const Constant& constant : constants_) {
        if (!constant.key.starts_with(prefix)) continue;
        auto key = constant.key.substr(prefix.size(), constant.key.find('.', prefix.size()) - prefix.size());
        if (std::ranges::find(keys, key) == keys.end()) keys.push_back(std::move(key));
    }
    return keys;
}

void Constants::read(const Field& table, const Names& others) { read_table(table, "", others); }

void Constants::read_table(const Field& table, const std::string& prefix, const Names& others) {
    for (const std::string& key : table.keys()) {
        if (std::ranges::find(others, key) != others.end()) continue;
        const std::string path = prefix + key;
        if (const auto constant = std::ranges::find(constants_, path, &Constant::key);
            constant != constants_.end()) {
            const Field field = table.at(key);
            constant->read(field);
            constant->given = field;
            constant->order = ++reads_;
        } else if (!keys_under(path + ".").empty()) {
            read_table(table.at(key), path + ".", {});
        } else {
            Names known = keys_under(prefix);
            known.insert(known.begin(), others.begin(), others.end());
            for (const Constant& deeper : constants_) {
                if (deeper.key.ends_with("." + key)) known.push_back(deeper.key);
            }
            table.unevaluated(key).fail(fmt::format("unknown key '{}'. {}", key, suggest_name(key, known)));
        }
    }
}

void Constants::require_all(const SourceLocation& where) const {
    for (const Constant& constant : constants_) {
        if (constant.given || !constant.required) continue;
        const auto is_given_beside = [&](const Constant& other) {
            return other.given && other.key.starts_with(constant.key.substr(0, constant.key.find('.') + 1));
        };
        if (constant.exists && std::ranges::none_of(constants_, is_given_beside)) continue;
        throw InputError(where, fmt::format("the key '{}' is missing. A chip file gives every constant, or "
                                            "starts from a preset with extends = \"NAME\"",
                                            constant.key));
    }
}

void Constants::fail(const Names& keys, const std::string& cause) const {
    const Constant* last = nullptr;
    for (const Constant& constant : constants_) {
        const bool named = std::ranges::find(keys, constant.key) != keys.end();
        if (named && (!last || constant.order > last->order)) last = &constant;
    }
    if (last && last->given) last->given->fail(cause);
    throw InputError(keys.front() + ": " + cause);
}

Value Constants::values() const {
    Value root{Value::Table{}};
    for (const Constant& constant : constants_) {
        if (constant.exists && !constant.exists()) continue;
        Value* target = &root;
        for (std::size_t start = 0; start < constant.key.size();) {
            const std::size_t end = std::min(constant.key.find('.', start), constant.key.size());
            const std::string part = constant.key.substr(start, end - start);
            if (!target->find(part)) target->as<Value::Table>()->push_back({part, Value(Value::Table{})});
            target = target->find(part);
            start = end + 1;
        }
        *target = constant.write();
    }
    return root;
}

}  // namespace stripesim
