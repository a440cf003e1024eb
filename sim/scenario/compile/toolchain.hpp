#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace stripesim {

using Arguments = std::vector<std::string>;

/// Debian's RISC-V GCC, or the GCC that `STRIPESIM_KERNEL_COMPILER` names. Throws `InputError` if it is
/// missing.
std::filesystem::path find_compiler();

/// A minute, or `STRIPESIM_COMPILE_SECONDS`.
std::chrono::seconds compile_time_limit();

/// What a compiler must be told to find the C and C++ libraries. This runs it, so cached kernels do without.
Arguments library_arguments(const std::filesystem::path& compiler);

}  // namespace stripesim
