#include "sim/compile/source_paths.hpp"

#include <algorithm>
#include <array>

#include "sim/support/data_folder.hpp"

namespace stripesim {

std::filesystem::path kernels_folder() { return data_folder() / "kernels"; }

bool is_api_file(std::string_view path) {
    return std::ranges::any_of(std::array{"api/", "runtime/", "abi/"}, [&](const char* folder) {
        return path.starts_with((kernels_folder() / folder).string());
    });
}

bool is_users_file(std::string_view path) {
    constexpr auto other_folders = std::to_array<std::string_view>(
        {generated_folder_name, "/include/c++/", "/lib/gcc/", "-elf/include/"});
    const auto in_path = [&](std::string_view folder) { return path.find(folder) != std::string_view::npos; };
    return path.starts_with('/') && !is_api_file(path) && std::ranges::none_of(other_folders, in_path);
}

std::string shown_path(const std::filesystem::path& path) {
    std::error_code no_working_folder;
    const auto normal = path.lexically_normal();
    const auto relative = normal.lexically_relative(std::filesystem::current_path(no_working_folder));
    return relative.empty() || *relative.begin() == ".." ? normal : relative;
}

}  // namespace stripesim
