#pragma once

#include <filesystem>
#include <string>

#include "sim/scenario/starter/kernel_source.hpp"

namespace stripesim {

/// A commented scenario for a kernel, to be saved in `folder`. Throws `InputError` if the file is not a
/// kernel.
std::string starter_scenario(const std::filesystem::path& kernel, const std::filesystem::path& folder,
                             const std::string& preset, const BuildOptions& options = {});

}  // namespace stripesim
