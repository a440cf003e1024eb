#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

// A snapshot is a folder with a copy of each input as it was when first read, under that input's own path.
// A command and its workers share one, so that a file saved meanwhile changes none of their results.
namespace stripesim {

/// Makes this process use the snapshot in this folder, or none if the path is empty.
void use_snapshot(const std::filesystem::path& folder);
std::filesystem::path snapshot_folder();

/// `read_file`, through the snapshot if there is one.
std::string read_input(const std::filesystem::path& file, std::uint64_t most_bytes = std::uint64_t{1} << 30);

/// Where the snapshot has, or would have, its copy of a file or folder.
std::filesystem::path snapshot_path(const std::filesystem::path& path);

/// The originals of its copies.
std::vector<std::filesystem::path> snapshot_originals();

/// Marks the moment by which every known input has been copied.
void seal_snapshot();

/// Whether a file was saved or removed after it was copied or, if it has no copy, after the seal.
bool saved_since_snapshot(const std::filesystem::path& file);

}  // namespace stripesim
