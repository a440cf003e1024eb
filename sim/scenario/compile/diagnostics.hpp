#pragma once

#include <string_view>

#include "sim/scenario/compile/recipe.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {

/// A failed build's output, cut down to its first few errors, each at the user's own line.
InputError explain_failure(std::string_view compiler_output, const Recipe& recipe);

}  // namespace stripesim
