#include "sim/support/data_folder.hpp"

namespace stripesim {
namespace {

std::filesystem::path& chosen_data_folder() {
    static std::filesystem::path folder = [] {
        std::error_code ignored;
        const auto program = std::filesystem::read_symlink("/proc/self/exe", ignored);
        const auto installed = (program.parent_path() / STRIPESIM_DATA_FROM_PROGRAM).lexically_normal();
        return std::filesystem::exists(installed / "scenarios", ignored) ? installed : STRIPESIM_DATA_FOLDER;
    }();
    return folder;
}

}  // namespace

std::filesystem::path data_folder() { return chosen_data_folder(); }

void set_data_folder(const std::filesystem::path& folder) { chosen_data_folder() = folder; }

}  // namespace stripesim
