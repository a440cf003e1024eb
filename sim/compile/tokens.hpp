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

/// The comma-separated items within the bracket that `tokens` starts with: `(`, `{` or `<`.
std::vector<TokenSpan> bracketed_items(TokenSpan tokens);

}  // namespace stripesim
