#include "sim/observe/printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

namespace stripesim {
namespace {

using abi::Printed;

/// These keep a kernel's mistake from filling the host's memory.
constexpr std::uint64_t most_digits = 999;
constexpr std::size_t most_arguments = 4096;
constexpr std::size_t most_joined_characters = 65536;

bool has_huge_number(std::string_view specification) {
    const auto is_digit = [](char character, char) { return character >= '0' && character <= '9'; };
    return std::search_n(specification.begin(), specification.end(), 4, '0', is_digit) != specification.end();
}

std::string format_value(const PrintedValue& value, std::string_view specification) try {
    if (has_huge_number(specification)) throw fmt::format_error("too wide");
    const std::string field = fmt::format("{{:{}}}", specification);
    const auto formatted = [&](auto typed) { return fmt::format(fmt::runtime(field), typed); };
    switch (value.kind) {
        case Printed::signed_integer: return formatted(static_cast<std::int64_t>(value.bits));
        case Printed::float32: return formatted(std::bit_cast<float>(static_cast<std::uint32_t>(value.bits)));
        case Printed::character: return formatted(static_cast<char>(value.bits));
        case Printed::boolean: return formatted(value.bits != 0);
        case Printed::text: return formatted(value.text);
        default: return formatted(value.bits);
    }
} catch (const fmt::format_error&) {
    return fmt::format("{{bad format :{}}}", specification);
}

}  // namespace

std::string Printer::stream(const PrintedValue& value) {
    switch (value.kind) {
        case Printed::base: base_ = value.bits; return "";
        case Printed::width: width_ = std::min(value.bits, most_digits); return "";
        case Printed::precision: precision_ = std::min(value.bits, most_digits); return "";
        case Printed::fixed: fixed_ = value.bits != 0; return "";
        case Printed::join: return "";
        case Printed::boolean:
            return format_value({Printed::unsigned_integer, value.bits, ""},
                                stream_specification(value.kind));
        default: return format_value(value, stream_specification(value.kind));
    }
}

/// As in an iostream, a width lasts for one item.
std::string Printer::stream_specification(Printed kind) {
    const std::uint64_t width = std::exchange(width_, 0);
    std::string specification = width == 0 ? "" : fmt::format(">{}", width);
    if (kind == Printed::float32)
        return fmt::format("{}.{}{}", specification, precision_, fixed_ ? 'f' : 'g');
    if (kind == Printed::character || kind == Printed::text) return specification;
    return specification + (base_ == 16 ? 'x' : base_ == 8 ? 'o' : 'd');
}

void Printer::add_argument(PrintedValue value) {
    if (value.kind == Printed::join) {
        const std::size_t first = arguments_.size() - std::min<std::size_t>(value.bits, arguments_.size());
        value.kind = Printed::text;
        for (std::size_t i = first; i < arguments_.size() && value.text.size() < most_joined_characters;
             ++i) {
            value.text += format_value(arguments_[i], "");
        }
        arguments_.resize(first);
    }
    if (arguments_.size() < most_arguments) arguments_.push_back(std::move(value));
}

std::string Printer::format(std::string_view format) {
    const auto arguments = std::exchange(arguments_, {});
    std::string text;
    std::size_t next_argument = 0;
    for (std::size_t at = 0; at < format.size(); ++at) {
        const bool doubled = format.substr(at, 2) == "{{" || format.substr(at, 2) == "}}";
        const std::size_t close =
            format[at] == '{' && !doubled ? format.find('}', at) : std::string_view::npos;
        if (close == std::string_view::npos) {
            text += format[doubled ? ++at : at];
            continue;
        }
        const std::string_view field = format.substr(at + 1, close - at - 1);
        const std::size_t colon = field.find(':');
        std::size_t index = next_argument++;
        std::from_chars(field.begin(), field.end(), index);
        text += index < arguments.size()
                    ? format_value(arguments[index],
                                   colon == std::string_view::npos ? "" : field.substr(colon + 1))
                    : "{no value}";
        at = close;
    }
    return text;
}

}  // namespace stripesim
