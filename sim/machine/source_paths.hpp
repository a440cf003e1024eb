#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace stripesim {

/// The shipped `kernels/`.
std::filesystem::path kernels_folder();

/// Every header that a build generates has this in its path.
inline constexpr std::string_view generated_folder_name = "stripesim-generated";

/// Whether a file that the compiler names is one of the API's headers or the start-up code.
bool is_api_file(std::string_view path);
/// Whether it is neither that, nor generated, nor part of the C or C++ library.
bool is_users_file(std::string_view path);

/// Whether it is one of tt-metal's own headers or start-up files, or part of its compiler.
bool is_tt_metal_file(std::string_view path);
/// Whether it is one of the main files of tt-metal's firmware.
bool is_firmware_file(std::string_view path);

/// The compiler is given absolute paths. Messages show those below the working folder as relative ones.
std::string shown_path(const std::filesystem::path& path);

}  // namespace stripesim
