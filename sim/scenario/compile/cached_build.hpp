#pragma once

#include <filesystem>
#include <optional>

#include <string>
#include <vector>

#include "sim/scenario/compile/recipe.hpp"

// A binary is cached under its preprocessed source. To spare the preprocessor too, a manifest under the
// recipe names that binary for as long as every path that was read or looked for stays as it was.
namespace stripesim {

struct Manifest {
    std::string binary_name;
    std::vector<std::string> files;
};

std::optional<Manifest> find_manifest(const Recipe& recipe);

/// The ELF file, if it can be had without running the compiler.
std::optional<std::string> find_elf(const Recipe& recipe);

/// Preprocesses, and compiles unless that text is cached. Throws `InputError`.
std::string make_elf(const Recipe& recipe);

}  // namespace stripesim
