#include "sim/machine/source_paths.hpp"

#include <fnmatch.h>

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
    constexpr std::array libraries{"*/lib/gcc/riscv*/include*/*", "*/include/c++/[0-9]*/*",
                                   "*/riscv*-elf/include/*"};
    const std::string file(path);
    const auto matches = [&](const char* pattern) { return fnmatch(pattern, file.c_str(), 0) == 0; };
    return path.starts_with('/') && !is_api_file(path) &&
           path.find(generated_folder_name) == std::string_view::npos &&
           std::ranges::none_of(libraries, matches);
}

bool is_tt_metal_file(std::string_view path) {
    constexpr std::array folders{
        "/tt_metal/hw/",     "/tt_metal/include/",        "/tt_metal/api/",  "/tt_metal/third_party/",
        "/tt_metal/tt-llk/", "/tt_metal/tools/profiler/", "/hostdevcommon/", "/sfpi/"};
    return std::ranges::any_of(
        folders, [&](const char* folder) { return path.find(folder) != std::string_view::npos; });
}

bool is_firmware_file(std::string_view path) {
    return path.find("/tt_metal/hw/firmware/") != std::string_view::npos;
}

std::string shown_path(const std::filesystem::path& path) {
    std::error_code no_working_folder;
    const auto normal = path.lexically_normal();
    const auto relative = normal.lexically_relative(std::filesystem::current_path(no_working_folder));
    return relative.empty() || *relative.begin() == ".." ? normal : relative;
}

}  // namespace stripesim
