#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "sim/compile/recipe.hpp"

namespace stripesim {

struct Build {
    std::string elf;
    /// The files whose contents, or absence, it depends on.
    std::set<std::filesystem::path> inputs;
    std::filesystem::file_time_type started;
};

/// Compiles and links. Throws `InputError` with what the kernel's author needs to know.
Build build_kernel(const Recipe& recipe);

}  // namespace stripesim
