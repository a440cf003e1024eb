#pragma once

#include <filesystem>
#include <vector>

namespace stripesim {

/// In any letter case.
bool has_extension(const std::filesystem::path& file, const char* extension);

/// The TOML files under a folder, in the order of their paths.
std::vector<std::filesystem::path> toml_files_in(const std::filesystem::path& folder);

}  // namespace stripesim
