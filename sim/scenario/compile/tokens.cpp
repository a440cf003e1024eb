#include "sim/scenario/compile/tokens.hpp"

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
    if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
    if (text.starts_with("\\\r\n")) return 3;
    if (text.starts_with("\\\n") || text.starts_with("\\\r")) return 2;
    if (text.starts_with("/*")) return length_through(text, "*/", 2);
    if (text.starts_with("::") || text.starts_with("++") || text.starts_with("==")) return 2;
    std::size_t length = 1;
    if (text[0] == '"' || text[0] == '\'') {
        while (length < text.size() && text[length] != text[0] && text[length] != '\n' &&
               text[length] != '\r')
            length += text[length] == '\\' ? 2 : 1;
        return std::min(length + 1, text.size());
    }
    const bool is_number = std::isdigit(static_cast<unsigned char>(text[0])) != 0;
    const auto goes_on = [&](char next) { return is_word_character(next) || (is_number && next == '\''); };
    while (is_word_character(text[0]) && length < text.size() && goes_on(text[length])) ++length;
    return length;
}

/// The next token, comment or space.
std::string_view take_piece(std::string_view& source) {
    const std::string_view piece = source.substr(0, token_length(source));
    source.remove_prefix(piece.size());
    return piece;
}

bool is_token(std::string_view piece) {
    return std::isgraph(static_cast<unsigned char>(piece[0])) != 0 && piece[0] != '\\' &&
           !piece.starts_with("//") && !piece.starts_with("/*");
}

}  // namespace

std::string_view take_token(std::string_view& source) {
    while (!source.empty()) {
        if (const std::string_view piece = take_piece(source); is_token(piece)) return piece;
    }
    return {};
}

Tokens tokenize(std::string_view source) {
    Tokens tokens;
    for (std::string_view token; !(token = take_token(source)).empty();) tokens.emplace_back(token);
    return tokens;
}

std::vector<Tokens> tokenize_lines(std::string_view source) {
    std::vector<Tokens> lines;
    for (bool line_ended = true; !source.empty();) {
        const std::string_view piece = take_piece(source);
        if (is_token(piece)) {
            if (line_ended) lines.emplace_back();
            lines.back().emplace_back(piece);
            line_ended = false;
        }
        // A quote that is not closed, as in `#error don't`, takes the line's end with it.
        if ((piece.ends_with('\r') || piece.ends_with('\n')) && piece[0] != '\\') line_ended = true;
    }
    return lines;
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
