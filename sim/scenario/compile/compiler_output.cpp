#include "sim/scenario/compile/compiler_output.hpp"

#include <charconv>
#include <optional>
#include <sstream>
#include <utility>

namespace stripesim {
namespace {

bool remove_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::string_view without_any_leading(std::string_view text, std::string_view characters) {
    return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// Takes "FILE:LINE[:COLUMN][: TEXT]" apart.
std::optional<Remark> parse_remark(std::string_view line) {
    for (std::size_t colon = line.find(':'); colon != std::string_view::npos;
         colon = line.find(':', colon + 1)) {
        int number = 0;
        const auto [end, failure] = std::from_chars(line.begin() + colon + 1, line.end(), number);
        if (failure != std::errc{} || (end != line.end() && *end != ':' && *end != ',')) continue;
        const auto text = without_any_leading(without_any_leading({end, line.end()}, ":,0123456789"), " ");
        return Remark{{std::string(line.substr(0, colon)), number}, std::string(text)};
    }
    return std::nullopt;
}

/// Leaves a line that starts with its place, if it has one.
std::string_view without_preamble(std::string_view line) {
    line = without_any_leading(line, " ");
    const auto after_last = [&](std::string_view mark) {
        const std::size_t at = line.rfind(mark);
        return at == std::string_view::npos ? line : line.substr(at + mark.size());
    };
    return line.starts_with("inlined from '") ? after_last("' at ") : after_last("/ld: ");
}

}  // namespace

std::vector<CompilerError> parse_compiler_output(std::string_view output) {
    std::vector<CompilerError> errors;
    CompilerError next;
    std::istringstream lines{std::string(output)};
    for (std::string whole; std::getline(lines, whole);) {
        std::string_view line = without_preamble(whole);
        const bool is_includer =
            remove_prefix(line, "In file included from ") || remove_prefix(line, "from ");
        const auto remark = parse_remark(line);
        if (!remark) continue;
        std::string_view text = remark->text;
        if (is_includer) {
            next.includers.push_back(remark->where);
        } else if (remove_prefix(text, "error: ") || remove_prefix(text, "fatal error: ") ||
                   remove_prefix(text, "Error: ") || text.starts_with("undefined reference")) {
            next.error = {remark->where, std::string(text)};
            errors.push_back(std::exchange(next, {}));
        } else if (remove_prefix(text, "note: ")) {
            if (!errors.empty()) errors.back().notes.push_back({remark->where, std::string(text)});
            next = {};
        } else {
            next.callers.push_back(remark->where);
        }
    }
    return errors;
}

}  // namespace stripesim
