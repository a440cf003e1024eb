#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/compile/generated_headers.hpp"
#include "sim/compile/toolchain.hpp"

namespace stripesim {

/// All that decides a kernel's binary, apart from the contents of the headers that it includes. Paths are
/// absolute.
struct Recipe {
    std::filesystem::path compiler;
    std::filesystem::path source;
    std::string source_text;
    std::vector<std::filesystem::path> include_paths;
    GeneratedHeaders headers;
    Arguments compile_flags;
    Arguments link_flags;
};

Recipe make_recipe(const Program& program, const Kernel& kernel, const std::filesystem::path& compiler);

/// The same for equal recipes, until the compiler is replaced.
std::string recipe_key(const Recipe& recipe);

}  // namespace stripesim
