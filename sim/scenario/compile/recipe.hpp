#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/scenario/compile/generated_headers.hpp"
#include "sim/scenario/compile/toolchain.hpp"
#include "sim/support/system/process.hpp"

namespace stripesim {

/// All that decides a kernel's binary, apart from the contents of its source and headers. Paths are
/// absolute.
struct Recipe {
    std::filesystem::path compiler;
    std::filesystem::path source;
    bool is_dataflow = true;
    std::vector<std::filesystem::path> include_paths;
    GeneratedHeaders headers;
    Arguments compile_flags;
    Arguments link_flags;
    std::string link_script;
};

inline void append(Arguments& arguments, const Arguments& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
}

std::filesystem::path link_script_file();

Recipe make_recipe(const Program& program, const Kernel& kernel, const std::filesystem::path& compiler);

/// The same for equal recipes, until the compiler is replaced.
std::string recipe_key(const Recipe& recipe);

/// The same for recipes that make the same binary of this preprocessed text.
std::string binary_key(const Recipe& recipe, std::string_view text);

/// Runs the recipe's compiler in a folder, within the limits. Throws `InputError` if it runs out of time.
ProcessResult run_compiler(const Recipe& recipe, Arguments arguments, const std::filesystem::path& folder);

}  // namespace stripesim
