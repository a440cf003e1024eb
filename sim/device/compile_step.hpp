#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/support/system/process.hpp"

namespace stripesim {

/// Does one of tt-metal 0.60's compiles or links, in the working folder, or takes its product from the cache.
/// `kernels` is the folder in which tt-metal builds, which is new for each run. tt-metal's own persistent
/// cache would not do: it goes by a kernel's path, and so misses an edit.
ProcessResult compile_step(const std::vector<std::string>& command, const std::filesystem::path& kernels);

}  // namespace stripesim
