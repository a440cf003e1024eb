#include "sim/scenario/starter/branches.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <functional>

#include "sim/support/names.hpp"

namespace stripesim {
namespace {

constexpr std::size_t longest_condition = 1000;

Maybe both(Maybe first, Maybe second) {
    if (first == 0 || second == 0) return 0;
    return first && second ? Maybe(1) : std::nullopt;
}

Maybe opposite(Maybe value) { return value ? Maybe(*value == 0) : std::nullopt; }

class ConditionParser {
public:
    ConditionParser(TokenSpan tokens, const std::function<MacroState(const std::string&)>& macro)
        : rest_(tokens), macro_(macro) {}

    Maybe whole() {
        const Maybe value = alternatives();
        return rest_.empty() ? value : std::nullopt;
    }

private:
    bool take(const Tokens& wanted) {
        if (rest_.size() < wanted.size() || !std::ranges::equal(rest_.first(wanted.size()), wanted))
            return false;
        rest_ = rest_.subspan(wanted.size());
        return true;
    }

    std::string take_any() {
        if (rest_.empty()) return "";
        std::string token = rest_.front();
        rest_ = rest_.subspan(1);
        return token;
    }

    Maybe alternatives() {
        Maybe value = requirements();
        while (take({"|", "|"}) || take({"or"}))
            value = opposite(both(opposite(value), opposite(requirements())));
        return value;
    }

    Maybe requirements() {
        Maybe value = comparison();
        while (take({"&", "&"}) || take({"and"})) value = both(value, comparison());
        return value;
    }

    Maybe comparison() {
        const Maybe left = operand();
        const auto compared = [&](auto holds) {
            const Maybe right = operand();
            return left && right ? Maybe(holds(*left, *right)) : std::nullopt;
        };
        if (take({"=="})) return compared(std::equal_to());
        if (take({"!", "="})) return compared(std::not_equal_to());
        if (take({"<", "="})) return compared(std::less_equal());
        if (take({">", "="})) return compared(std::greater_equal());
        if (take({"<"})) return compared(std::less());
        if (take({">"})) return compared(std::greater());
        return left;
    }

    Maybe operand() {
        if (take({"!"}) || take({"not"})) return opposite(operand());
        if (take({"("})) {
            const Maybe value = alternatives();
            return take({")"}) ? value : std::nullopt;
        }
        if (take({"defined"})) {
            const bool bracketed = take({"("});
            const Maybe defined = macro_(take_any()).defined;
            return !bracketed || take({")"}) ? defined : std::nullopt;
        }
        const std::string word = take_any();
        if (word == "true" || word == "false") return word == "true";
        if (is_identifier(word)) return macro_(word).value;
        const bool is_number = std::isdigit(static_cast<unsigned char>(word[0])) != 0;
        return is_number ? Maybe(std::strtoll(word.c_str(), nullptr, 0)) : std::nullopt;
    }

    TokenSpan rest_;
    const std::function<MacroState(const std::string&)>& macro_;
};

/// The value of what follows `#if`. It knows numbers, macros, `defined`, comparisons and logic.
Maybe evaluate_condition(TokenSpan condition, const std::function<MacroState(const std::string&)>& macro) {
    return condition.size() > longest_condition ? std::nullopt : ConditionParser(condition, macro).whole();
}

/// tt-metal's, for builds other than a dataflow kernel's on Wormhole or Blackhole.
bool is_for_other_builds(const std::string& name) {
    return name == "ARCH_QUASAR" || name == "ARCH_GRAYSKULL" || name.starts_with("TRISC_") ||
           (name.starts_with("COMPILE_FOR_") && name != "COMPILE_FOR_BRISC" && name != "COMPILE_FOR_NCRISC");
}

}  // namespace

bool is_built_in_macro(const std::string& name) {
    static const Names starts{"ARCH_",
                              "COMPILE_FOR_",
                              "NOC_",
                              "MEM_",
                              "LOG_BASE_2_OF_NUM_",
                              "IS_NOT_POW2_",
                              "KERNEL_BUILD",
                              "KERNEL_COMPILE_TIME_",
                              "TENSIX_FIRMWARE",
                              "UINT",
                              "INT8_",
                              "INT16_",
                              "INT32_",
                              "INT64_",
                              "INT_M",
                              "SIZE_MAX",
                              "CHAR_BIT",
                              "NULL",
                              "_"};
    return std::ranges::any_of(starts, [&](const std::string& start) { return name.starts_with(start); });
}

MacroState Branches::state_of(const std::string& name) const {
    if (const auto known = macros_.find(name); known != macros_.end()) return known->second;
    if (is_for_other_builds(name)) return {0, 0};
    return is_built_in_macro(name) || api_words_.contains(name) ? MacroState{} : MacroState{0, 0};
}

std::vector<std::string> Branches::enter_branch(const Tokens& condition) {
    Conditional& conditional = open_.back();
    std::vector<std::string> unset;
    const Maybe holds = evaluate_condition(condition, [&](const std::string& name) {
        const MacroState state = state_of(name);
        if (state.defined == 0 && conditional.left != 0 && !is_for_other_builds(name)) unset.push_back(name);
        return state;
    });
    conditional.active = both(conditional.left, holds);
    conditional.left = both(conditional.left, opposite(holds));
    conditional.unset.insert(conditional.unset.end(), unset.begin(), unset.end());
    return unset;
}

std::vector<std::string> Branches::follow(TokenSpan directive) {
    if (directive.empty()) return {};
    const std::string& kind = directive[0];
    Tokens rest(directive.begin() + 1, directive.end());
    if (kind == "if" || kind == "ifdef" || kind == "ifndef") {
        open_.push_back({0, active(), {}});
        if (kind != "if") rest.insert(rest.begin(), "defined");
        if (kind == "ifndef") rest.insert(rest.begin(), "!");
        return enter_branch(rest);
    }
    if (!open_.empty() && (kind == "elif" || kind == "else"))
        return enter_branch(kind == "else" ? Tokens{"1"} : rest);
    if (!open_.empty() && kind == "endif") open_.pop_back();
    if ((kind == "define" || kind == "undef") && !rest.empty() && active() != 0) {
        const Maybe value =
            evaluate_condition(directive.subspan(2), [&](const std::string& name) { return state_of(name); });
        macros_[rest[0]] = !active()          ? MacroState{}
                           : kind == "define" ? MacroState{1, value}
                                              : MacroState{0, 0};
    }
    return {};
}

}  // namespace stripesim
