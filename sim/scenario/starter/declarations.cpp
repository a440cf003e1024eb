#include "sim/scenario/starter/declarations.hpp"

#include <algorithm>
#include <charconv>

namespace stripesim {
namespace {

constexpr int deepest_constant = 64;
constexpr int largest_index = 4096;

std::optional<int> number_after(std::string_view prefix, std::string_view token) {
    int number = 0;
    if (!token.starts_with(prefix)) return std::nullopt;
    const auto [end, failure] = std::from_chars(token.begin() + prefix.size(), token.end(), number);
    const bool whole = end == token.end() || *end == 'u' || *end == 'U';
    return failure == std::errc{} && whole && number <= largest_index ? std::optional(number) : std::nullopt;
}

/// A number, or a member of `tt::CBIndex` or `tt::CB`.
std::optional<int> literal(std::string_view token) {
    const std::pair<std::string_view, int> families[] = {{"", 0},         {"c_", 0},     {"c_in", 0},
                                                         {"dataflow", 8}, {"c_out", 16}, {"c_intermed", 24}};
    for (const auto& [prefix, first] : families) {
        if (const auto number = number_after(prefix, token)) return first + *number;
    }
    return std::nullopt;
}

TokenSpan expression_at(TokenSpan tokens) {
    int depth = 0;
    return {tokens.begin(), std::ranges::find_if(tokens, [&](const std::string& token) {
                depth += (token == "(" || token == "{") - (token == ")" || token == "}");
                return depth < 0 || token == ";" || (depth == 0 && token == ",");
            })};
}

}  // namespace

Declarations::Declarations(TokenSpan tokens, int accessor_words)
    : tokens_(tokens), accessor_words_(accessor_words) {
    for (std::size_t at = 2; at < tokens.size(); ++at) {
        if (tokens[at] == "=" && tokens[at - 2] != ".")
            initialisers_.try_emplace(tokens[at - 1], expression_at(tokens.subspan(at + 1)));
        if (tokens[at - 2] == "define") initialisers_.try_emplace(tokens[at - 1], tokens.subspan(at, 1));
    }
}

TokenSpan Declarations::initialiser(const std::string& name) const {
    const auto found = initialisers_.find(name);
    return found == initialisers_.end() ? TokenSpan() : found->second;
}

TokenSpan Declarations::after(const std::string& token) const {
    return {&token + 1, std::to_address(tokens_.end())};
}

std::string Declarations::name_set_at(const std::string& token) const {
    for (const std::string* at = &token; at > tokens_.data() && *at != ";" && *at != "{" && *at != ",";
         --at) {
        if (*at == "=") return at[-1];
    }
    return "";
}

TokenSpan Declarations::template_argument(const std::string& token) const {
    const TokenSpan rest = after(token);
    const auto items = !rest.empty() && rest[0] == "<" ? bracketed_items(rest) : std::vector<TokenSpan>();
    return items.empty() ? TokenSpan() : items[0];
}

std::vector<TokenSpan> Declarations::arguments(const std::string& token) const {
    const TokenSpan rest = after(token);
    const auto opens = [](const std::string& next) {
        return next == "(" || next == "{" || next == ";" || next == "&";
    };
    return bracketed_items({std::ranges::find_if(rest, opens), rest.end()});
}

std::optional<int> Declarations::evaluate(TokenSpan expression, int depth) {
    if (expression.empty() || depth > deepest_constant) return std::nullopt;
    const auto plus = std::ranges::find(expression, "+");
    const auto first = evaluate_term({expression.begin(), plus}, depth + 1);
    if (!first || plus == expression.end()) return first;
    const auto rest = evaluate({plus + 1, expression.end()}, depth + 1);
    return rest && *first + *rest <= largest_index ? std::optional(*first + *rest) : std::nullopt;
}

std::optional<int> Declarations::evaluate_term(TokenSpan term, int depth) {
    if (term.empty()) return std::nullopt;
    if (term.size() == 2 && term[1] == "++") {
        const auto start = evaluate(initialiser(term[0]), depth);
        return start ? std::optional(*start + steps_[term[0]]++) : std::nullopt;
    }
    if (term.size() > 2 && term[term.size() - 3] == "next_compile_time_args_offset") {
        const TokenSpan made =
            term[0] == "TensorAccessorArgs" ? term : initialiser(term[term[0] == "decltype" ? 2 : 0]);
        const auto offset = made.empty() ? std::nullopt : evaluate(template_argument(made[0]), depth);
        return offset ? std::optional(*offset + accessor_words_) : std::nullopt;
    }
    const bool is_one_name = term.size() == 1 || term[term.size() - 2] == "::";
    if (!is_one_name) return std::nullopt;
    if (const auto number = literal(term.back())) return number;
    const auto start = evaluate(initialiser(term.back()), depth);
    return start ? std::optional(*start + steps_[term.back()]) : std::nullopt;
}

}  // namespace stripesim
