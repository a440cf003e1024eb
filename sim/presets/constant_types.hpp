#pragma once

#include <array>
#include <concepts>
#include <string>

#include "sim/support/document/field.hpp"

/// How each type of constant is read from a chip file and written back.
namespace stripesim {

struct ConstantRange {
    double least = 0;
    double most = 0;
};

template <class Member>
concept CoordinatePair = requires(Member member) {
    member.x + member.y;
};
template <class Member>
concept OptionalConstant = requires(Member member) {
    member.has_value();
};
template <class Member>
concept NamedConstants = requires {
    typename Member::mapped_type;
};

template <class Member>
void read_constant(const Field& field, Member& member, ConstantRange range) {
    if constexpr (std::same_as<Member, bool>) {
        member = field.boolean();
    } else if constexpr (std::integral<Member>) {
        member = field.integer(static_cast<Member>(range.least), static_cast<Member>(range.most));
    } else if constexpr (std::floating_point<Member>) {
        member = field.number(range.least, range.most);
    } else if constexpr (std::same_as<Member, std::string>) {
        member = field.text();
    } else if constexpr (CoordinatePair<Member>) {
        const auto items = field.items(2, "[x, y]");
        read_constant(items[0], member.x, range);
        read_constant(items[1], member.y, range);
    } else if constexpr (OptionalConstant<Member>) {
        member.reset();
        if (!field.is_text() || !same_name(field.text(), "none"))
            read_constant(field, member.emplace(), range);
    } else if constexpr (NamedConstants<Member>) {
        for (const std::string& key : field.keys()) read_constant(field.at(key), member[key], range);
    } else {
        if constexpr (requires { member.resize(0); }) member.resize(field.items().size());
        const auto items = field.items(std::size(member), "a list of " + std::to_string(std::size(member)));
        for (std::size_t i = 0; i < items.size(); ++i) read_constant(items[i], member[i], range);
    }
}

template <class Member>
Value constant_value(const Member& member) {
    if constexpr (std::same_as<Member, bool> || std::floating_point<Member> ||
                  std::same_as<Member, std::string>) {
        return Value(member);
    } else if constexpr (std::integral<Member>) {
        return Value::integer(member);
    } else if constexpr (CoordinatePair<Member>) {
        return Value::integers(std::array{member.x, member.y});
    } else if constexpr (OptionalConstant<Member>) {
        return member ? constant_value(*member) : Value();
    } else if constexpr (NamedConstants<Member>) {
        Value::Table table;
        for (const auto& [key, item] : member) table.push_back({key, constant_value(item)});
        return Value(std::move(table));
    } else {
        Value::List list;
        for (const auto& item : member) list.push_back(constant_value(item));
        return Value(std::move(list));
    }
}

}  // namespace stripesim
