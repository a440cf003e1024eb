#include "sim/compile/tokens.hpp"

#include <algorithm>
#include <cctype>

namespace stripesim {
namespace {

bool is_word_character(char character) {
    return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

std::size_t length_through(std::string_view text, std::string_view end, std::size_t from) {
    return std::min(text.find(end, from), text.size() - end.size()) + end.size();
}

std::size_t token_length(std::string_view text) {
    if (text.starts_with("//")) return length_through(text, "\n", 2);
    if (text.starts_with("/*")) return length_through(text, "*/", 2);
    if (text.starts_with("::") || text.starts_with("++") || text.starts_with("==")) return 2;
    std::size_t length = 1;
    if (text[0] == '"' || text[0] == '\'') {
        while (length < text.size() && text[length] != text[0] && text[length] != '\n')
            length += text[length] == '\\' ? 2 : 1;
        return std::min(length + 1, text.size());
    }
    while (is_word_character(text[0]) && length < text.size() && is_word_character(text[length])) ++length;
    return length;
}

}  // namespace

Tokens tokenize(std::string_view source) {
    Tokens tokens;
    while (!source.empty()) {
        const std::string_view token = source.substr(0, token_length(source));
        source.remove_prefix(token.size());
        const bool is_blank = std::isgraph(static_cast<unsigned char>(token[0])) == 0;
        if (!is_blank && !token.starts_with("//") && !token.starts_with("/*")) tokens.emplace_back(token);
    }
    return tokens;
}

std::vector<TokenSpan> bracketed_items(TokenSpan tokens) {
    std::vector<TokenSpan> items;
    const bool angled = !tokens.empty() && tokens[0] == "<";
    int depth = 0;
    for (std::size_t at = 0, first = 1; at < tokens.size() && tokens[at] != ";"; ++at) {
        const std::string& token = tokens[at];
        if (token == "(" || token == "{" || (angled && token == "<")) ++depth;
        if (token == ")" || token == "}" || (angled && token == ">")) --depth;
        if (depth <= 0 || (depth == 1 && token == ",")) {
            if (at > first) items.push_back(tokens.subspan(first, at - first));
            first = at + 1;
        }
        if (depth <= 0) break;
    }
    return items;
}

}  // namespace stripesim
