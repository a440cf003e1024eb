#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace stripesim {

using Tokens = std::vector<std::string>;
using TokenSpan = std::span<const std::string>;

/// C++ source without its comments, as words, numbers, quoted strings, `::`, `++`, `==` and single marks.
/// Nothing is preprocessed.
Tokens tokenize(std::string_view source);
/// The same, for each line that has any. A line that ends in a backslash goes on in the next.
std::vector<Tokens> tokenize_lines(std::string_view source);
/// Removes the first token, and what precedes it, from the source. Empty at the end.
std::string_view take_token(std::string_view& source);

/// The comma-separated items within the bracket that `tokens` starts with: `(`, `{` or `<`.
std::vector<TokenSpan> bracketed_items(TokenSpan tokens);

}  // namespace stripesim
