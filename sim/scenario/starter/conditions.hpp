#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "sim/scenario/compile/tokens.hpp"

namespace stripesim {

/// Nothing stands for what cannot be known before the kernel is compiled.
using Maybe = std::optional<std::int64_t>;

struct MacroState {
    Maybe defined;
    Maybe value;
};

/// The value of what follows `#if`. It knows numbers, macros, `defined`, comparisons and logic.
Maybe evaluate_condition(TokenSpan condition, const std::function<MacroState(const std::string&)>& macro);

Maybe both(Maybe first, Maybe second);
Maybe opposite(Maybe value);

}  // namespace stripesim
