#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/scenario/compile/tokens.hpp"

namespace stripesim {

/// Nothing stands for what cannot be known before the kernel is compiled.
using Maybe = std::optional<std::int64_t>;

struct MacroState {
    Maybe defined;
    Maybe value;
};

/// Whether the build, the compiler or the C library may define a macro of this name.
bool is_built_in_macro(const std::string& name);

/// Follows `#if` and `#define` down the source. Where the chip or the RISC decides, both branches count.
class Branches {
public:
    /// `api_words` may be macros too, and must outlive it.
    explicit Branches(const std::set<std::string>& api_words) : api_words_(api_words) {}

    /// Takes what follows a `#`, and returns the macros that it tests and nothing defines.
    std::vector<std::string> follow(TokenSpan directive);
    /// Whether the next line is compiled.
    Maybe active() const { return open_.empty() ? 1 : open_.back().active; }
    /// The macros that are tested and not defined by the innermost `#if` and its `#elif`.
    std::vector<std::string> deciding() const { return open_.empty() ? Tokens() : open_.back().unset; }

private:
    struct Conditional {
        Maybe active;
        /// Whether a later branch can still be taken.
        Maybe left;
        std::vector<std::string> unset;
    };

    MacroState state_of(const std::string& name) const;
    std::vector<std::string> enter_branch(const Tokens& condition);

    const std::set<std::string>& api_words_;
    std::map<std::string, MacroState> macros_;
    std::vector<Conditional> open_;
};

}  // namespace stripesim
