#include "sim/scenario/compile/header_search.hpp"

#include <algorithm>
#include <boost/algorithm/string/erase.hpp>
#include <regex>

namespace stripesim {
namespace {

/// Longer lines are not given to `std::regex`, which recurses.
constexpr std::size_t longest_directive = 2000;

std::vector<std::string_view> lines_with(std::string_view word, std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at)) {
        const std::size_t start = text.find_last_of("\r\n", at) + 1;
        at = std::min(text.find_first_of("\r\n", at), text.size());
        lines.push_back(text.substr(start, at - start));
    }
    return lines;
}

}  // namespace

std::optional<std::set<std::filesystem::path>> paths_sought(
    std::string text, const std::filesystem::path& own_folder,
    const std::vector<std::filesystem::path>& search_folders) {
    static const std::regex search(
        R"((?:#\s*(?:/\*.*\*/\s*)?|__has_)include(_next)?\b[\s(]*("[^"]+"|<[^>]+>)?)");
    // A comment, or a test of whether the compiler has `__has_include`.
    static const std::regex before_mere_mention(
        R"(^\s*\*(?!.*\*/)|//|/\*(?!.*\*/)|(defined?|ifn?def)[\s(]*$)");
    // Where a macro is used decides its arguments, and the folder in which a quoted name is sought first.
    static const std::regex any_macro(R"(#\s*define\b)");
    static const std::regex macro_with_arguments(R"(#\s*define\s+\w+\()");

    boost::erase_all(text, "\\\n");
    boost::erase_all(text, "\\\r\n");
    boost::erase_all(text, "\\\r");
    std::set<std::filesystem::path> paths;
    for (const std::string_view line : lines_with("include", text)) {
        if (line.size() > longest_directive) return std::nullopt;
        for (std::cregex_iterator use(line.begin(), line.end(), search), end; use != end; ++use) {
            const auto follows = [&](const std::regex& words) {
                return std::regex_search(line.begin(), (*use)[0].first, words);
            };
            const std::string header = use->str(2);
            if (header.empty() && follows(before_mere_mention)) continue;
            const bool quoted = header.starts_with('"');
            if (header.empty() || follows(quoted ? any_macro : macro_with_arguments)) return std::nullopt;

            const std::string name = header.substr(1, header.size() - 2);
            if (quoted) {
                paths.insert(own_folder / name);
                std::error_code absent;
                if (!(*use)[1].matched && std::filesystem::is_regular_file(own_folder / name, absent))
                    continue;
            }
            for (const auto& folder : search_folders) paths.insert(folder / name);
        }
    }
    return paths;
}

}  // namespace stripesim
