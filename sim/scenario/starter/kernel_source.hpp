#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/scenario/compile/tokens.hpp"

namespace stripesim {

/// What the host would tell the compiler.
struct BuildOptions {
    std::map<std::string, std::string> defines;
    std::vector<std::filesystem::path> include_paths;
};

struct KernelSource {
    /// The code and the `#define` lines that are compiled, in the kernel and in the headers of its own
    /// folder.
    Tokens tokens;
    /// The folders that its other includes are relative to: those given, and then those found above it.
    std::vector<std::filesystem::path> include_paths;
    std::set<std::string> missing_headers;
    /// Every word in those other headers and in the API's.
    std::set<std::string> library_words;
    /// The macros that its conditions test, and that are not defined there.
    std::set<std::string> unset_macros;
    /// A macro for want of which the compiler would stop at an `#error`, or empty.
    std::string demanded_macro;
};

/// Throws `InputError` if the file cannot be read.
KernelSource read_kernel_source(const std::filesystem::path& file, const BuildOptions& options);

}  // namespace stripesim
