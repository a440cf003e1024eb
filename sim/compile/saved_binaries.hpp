#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/compile/compile.hpp"

// Hands binaries to another process, whatever becomes of their sources and of the cache.
namespace stripesim {

/// Writes each binary into the folder, and returns the digest of each one's contents.
std::vector<std::string> save_binaries(const Binaries& binaries, const std::filesystem::path& folder);

/// Throws `InputError` if one is missing or altered.
Binaries load_binaries(const std::vector<std::string>& keys, const std::filesystem::path& folder);

}  // namespace stripesim
