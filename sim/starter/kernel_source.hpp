#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "sim/compile/tokens.hpp"

namespace stripesim {

struct KernelSource {
    /// The kernel's tokens, after those of the headers that it includes from its own folder.
    Tokens tokens;
    /// The folders, found above the kernel's, that its other includes are relative to.
    std::set<std::filesystem::path> include_paths;
    std::set<std::string> missing_headers;
    /// Every word in those other headers and in the API's.
    std::set<std::string> library_words;
};

/// Throws `InputError` if the file cannot be read.
KernelSource read_kernel_source(const std::filesystem::path& file);

}  // namespace stripesim
