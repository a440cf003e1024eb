#pragma once

#include <map>
#include <optional>
#include <string>

#include "sim/scenario/compile/tokens.hpp"

namespace stripesim {

/// What a kernel's names are first set to, as far as its text shows. It knows nothing of scopes.
class Declarations {
public:
    /// The tokens must outlive it. An interleaved tensor takes `accessor_words` compile-time arguments.
    Declarations(TokenSpan tokens, int accessor_words);

    /// Empty for a name that is never set.
    TokenSpan initialiser(const std::string& name) const;
    /// The name that the statement holding this token sets, or empty.
    std::string name_set_at(const std::string& token) const;
    /// The first of the template arguments, and the arguments, of the call that this token names.
    TokenSpan template_argument(const std::string& token) const;
    std::vector<TokenSpan> arguments(const std::string& token) const;

    /// The value of a sum of numbers, constants, CB names, offsets after accessors and `counter++`, which
    /// steps it.
    std::optional<int> evaluate(TokenSpan expression, int depth = 0);

private:
    TokenSpan after(const std::string& token) const;
    std::optional<int> evaluate_term(TokenSpan term, int depth);

    TokenSpan tokens_;
    int accessor_words_;
    std::map<std::string, TokenSpan> initialisers_;
    std::map<std::string, int> steps_;
};

}  // namespace stripesim
