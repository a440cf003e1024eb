#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace stripesim {

/// A file's bytes. Throws `InputError` if it cannot be read or holds more than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes = std::uint64_t{1} << 30);

/// Replaces a file whole or not at all, even if another process is doing the same. Throws `InputError`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// In any letter case.
bool has_extension(const std::filesystem::path& file, const char* extension);

/// The files with this extension in a folder and its sub-folders, sorted. Throws `InputError`.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder, const char* extension);

}  // namespace stripesim
