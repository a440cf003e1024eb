#include "sim/scenario/compile/unroll.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <vector>

#include "sim/scenario/compile/tokens.hpp"

namespace stripesim {
namespace {

struct UnrollPragma {
    std::size_t start;
    std::size_t end;
    std::string count;
};

/// The last comes first, so that rewriting one does not move the others, and inner loops precede outer ones.
std::vector<UnrollPragma> computed_unrolls(std::string_view text) {
    constexpr std::string_view opening = "\n#pragma GCC unroll";
    std::vector<UnrollPragma> pragmas;
    for (std::size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at + 1)) {
        const std::size_t end = std::min(text.find('\n', at + 1), text.size());
        const std::string count(text.substr(at + opening.size(), end - at - opening.size()));
        if (count.find_first_not_of(" ()0123456789") != std::string::npos)
            pragmas.push_back({at + 1, end, count});
    }
    std::ranges::reverse(pragmas);
    return pragmas;
}

/// The number in its own file of the line that starts at `start`, by the nearest `# NUMBER` above it.
long line_number_at(const std::string& text, std::size_t start) {
    const std::size_t marker = text.rfind("\n# ", start - 1);
    const std::string_view between = std::string_view(text).substr(marker + 1, start - marker - 1);
    return std::atol(&text[marker + 3]) + std::ranges::count(between, '\n') - 1;
}

std::string_view first_statement(std::string_view text) {
    std::string_view rest = text;
    int depth = 0;
    int open_ifs = 0;
    int open_dos = 0;
    for (std::string_view token; !(token = take_token(rest)).empty();) {
        depth += (token == "(" || token == "{") - (token == ")" || token == "}");
        if (depth > 0) continue;
        open_ifs += (token == "if") - (token == "else");
        open_dos += token == "do";
        if (token != ";" && token != "}") continue;
        std::string_view ahead = rest;
        const std::string_view next = take_token(ahead);
        if (next == "while" && open_dos-- > 0) continue;
        if (next != ";" && (next != "else" || open_ifs == 0)) break;
    }
    return text.substr(0, text.size() - rest.size());
}

std::set<long> counts_of(const UnrollPragma& pragma, const std::string& warnings) {
    const std::string label = fmt::format("int pragma_at = {}; int count = ", pragma.start);
    std::set<long> counts;
    for (std::size_t at = warnings.find(label); at != std::string::npos; at = warnings.find(label, at + 1))
        counts.insert(std::atol(&warnings[at + label.size()]));
    return counts;
}

}  // namespace

bool has_computed_unroll(std::string_view text) { return !computed_unrolls(text).empty(); }

std::string unroll_probe(std::string text) {
    for (const auto& [start, end, count] : computed_unrolls(text)) {
        text.replace(
            start, end - start,
            fmt::format("if (stripesim_unroll<{}, static_cast<int>({})>()) {{}} else", start, count));
    }
    return "template <int pragma_at, int count> [[deprecated]] constexpr bool stripesim_unroll() { return "
           "false; }\n" +
           text;
}

std::string with_literal_unrolls(std::string text, const std::string& warnings) {
    for (const UnrollPragma& pragma : computed_unrolls(text)) {
        const long line = line_number_at(text, pragma.start);
        const std::string_view loop = first_statement(std::string_view(text).substr(pragma.end));
        // A template that is never instantiated has none.
        std::set<long> counts = counts_of(pragma, warnings);
        if (counts.empty()) counts.insert(1);
        std::string choices;
        for (const long count : counts) {
            choices += fmt::format(
                "if constexpr (static_cast<int>({0}) == {1}) {{\n# {2}\n#pragma GCC unroll {1}{3} }} else ",
                pragma.count, count, line, loop);
        }
        choices += fmt::format(
            "{{ static_assert(static_cast<int>({0}) == {1}, \"cannot find the count to unroll by\"); }}",
            pragma.count, *counts.begin());
        text.replace(pragma.start, pragma.end - pragma.start + loop.size(), choices);
    }
    return text;
}

}  // namespace stripesim
