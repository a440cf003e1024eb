#pragma once

#include <filesystem>

#include "sim/scenario/compile/recipe.hpp"
#include "sim/support/system/process.hpp"

namespace stripesim {

/// Runs the recipe's compiler in a folder, within the limits. Throws `InputError` if it runs out of time.
ProcessResult run_compiler(const Recipe& recipe, Arguments arguments, const std::filesystem::path& folder);

inline void append(Arguments& arguments, const Arguments& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
}

}  // namespace stripesim
