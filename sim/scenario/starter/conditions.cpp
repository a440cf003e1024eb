#include "sim/scenario/starter/conditions.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "sim/support/names.hpp"

namespace stripesim {
namespace {

constexpr std::size_t longest_condition = 1000;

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

}  // namespace

Maybe evaluate_condition(TokenSpan condition, const std::function<MacroState(const std::string&)>& macro) {
    return condition.size() > longest_condition ? std::nullopt : ConditionParser(condition, macro).whole();
}

Maybe both(Maybe first, Maybe second) {
    if (first == 0 || second == 0) return 0;
    return first && second ? Maybe(1) : std::nullopt;
}

Maybe opposite(Maybe value) { return value ? Maybe(*value == 0) : std::nullopt; }

}  // namespace stripesim
