#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace stripesim {

/// A file's bytes. Throws `InputError` if it cannot be read or holds more than `most_bytes`.
std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes = std::uint64_t{1} << 30);

/// What `read_file` has opened in this process, and what other processes have read for it.
std::set<std::filesystem::path> files_read();
void note_read(const std::filesystem::path& path);
/// For a file that is read in order to be written again.
void forget_read(const std::filesystem::path& path);

/// Where a path leads through all its links, whether or not a file is there. Throws `InputError`.
std::filesystem::path link_target(const std::filesystem::path& path);

/// Whether writing to it adds to what came before: a pipe, a device, or a descriptor such as `/dev/stdout`.
bool is_stream(const std::filesystem::path& path);

/// Replaces a file whole or not at all, even if another process is doing the same, and keeps its mode.
/// Throws `InputError`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// In any letter case.
bool has_extension(const std::filesystem::path& file, const char* extension);

/// Whether it is an editor's lock, `.#NAME`, or the attributes that macOS keeps in `._NAME`.
bool is_sidecar(const std::filesystem::path& file);

/// The files with this extension in a folder and its sub-folders, sorted, without sidecars. A broken link
/// counts, so that it is missed aloud. Throws `InputError`.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder, const char* extension);

}  // namespace stripesim
