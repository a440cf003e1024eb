#include "sim/scenario/compile/include_paths.hpp"

#include <fmt/core.h>

#include <sstream>

#include "sim/machine/source_paths.hpp"
#include "sim/support/files.hpp"

namespace stripesim {

std::filesystem::path include_paths_table() { return kernels_folder() / "api/include_paths.txt"; }

std::vector<ForwardingHeader> forwarding_headers() {
    std::vector<ForwardingHeader> headers;
    std::istringstream table(read_file(include_paths_table()));
    for (std::string line; std::getline(table, line);) {
        std::string path;
        std::string addition;
        std::istringstream(line) >> path >> addition;
        if (path.empty() || path.starts_with('#')) continue;
        headers.push_back({path, addition.empty() ? "" : fmt::format("#include <{}>\n", addition)});
    }
    return headers;
}

void write_forwarding_headers(const std::filesystem::path& folder) {
    for (const auto& [path, text] : forwarding_headers()) {
        std::filesystem::create_directories((folder / path).parent_path());
        write_file(folder / path, text);
    }
    // With these, tt_metal/hw/inc/X, tt_metal/api/X and the like all lead back to X.
    std::filesystem::create_directory_symlink(".", folder / "tt_metal");
    std::filesystem::create_directory_symlink(".", folder / "hw");
    std::filesystem::create_directory_symlink(".", folder / "inc");
    std::filesystem::create_directory_symlink("../tt-metalium", folder / "api/tt-metalium");
    std::filesystem::create_directory_symlink("..", folder / "hostdevcommon/api");
}

}  // namespace stripesim
