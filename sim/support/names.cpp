#include "sim/support/names.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <optional>
#include <utility>

namespace stripesim {
namespace {

std::string folded_name(std::string_view name) {
    std::string folded;
    for (const char letter : name) {
        if (letter == '-' || letter == '_' || letter == ' ') continue;
        folded += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return folded;
}

/// Swapping two neighbouring letters counts as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    std::iota(edits[0].begin(), edits[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        edits[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            edits[i][j] = std::min(
                {edits[i - 1][j] + 1, edits[i][j - 1] + 1, edits[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
            const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            if (swapped) edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    }
    return edits.back().back();
}

std::optional<std::string> nearest_name(std::string_view name, const Names& names) {
    constexpr std::size_t longest_compared = 64;
    const std::string typed = folded_name(name.substr(0, longest_compared));
    std::optional<std::string> nearest;
    // A name that holds the typed one comes before one that is only spelt alike.
    std::pair least(true, std::string::npos);
    for (const std::string& candidate : names) {
        const std::string known = folded_name(candidate.substr(0, longest_compared));
        const std::size_t shorter = std::min(typed.size(), known.size());
        const bool holds_typed = shorter >= 4 && known.find(typed) != known.npos;
        const bool within_typed = shorter >= 4 && typed.find(known) != typed.npos;
        const std::size_t distance = edit_distance(typed, known);
        const bool alike = (within_typed || distance <= (shorter + 2) / 3) && distance < shorter;
        const std::pair rank(!holds_typed, distance);
        if ((holds_typed || alike) && rank < least) {
            least = rank;
            nearest = candidate;
        }
    }
    return nearest;
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) { return folded_name(a) == folded_name(b); }

bool is_identifier(std::string_view name) {
    const auto is_word_letter = [](unsigned char letter) { return std::isalnum(letter) || letter == '_'; };
    return !name.empty() && !std::isdigit(static_cast<unsigned char>(name[0])) &&
           std::ranges::all_of(name, is_word_letter);
}

std::string list_names(const Names& names) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) text += i + 1 == names.size() ? " or " : ", ";
        text += names[i];
    }
    return text;
}

std::string suggest_name(std::string_view name, const Names& names) {
    if (names.empty()) return "There are none.";
    const auto nearest = nearest_name(name, names);
    return (nearest ? "Did you mean '" + *nearest + "'? " : "") + "Expected " + list_names(names) + ".";
}

}  // namespace stripesim
