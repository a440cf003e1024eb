#include "sim/cases/scenario_files.hpp"

#include <strings.h>

#include <algorithm>

namespace stripesim {

bool has_extension(const std::filesystem::path& file, const char* extension) {
    return strcasecmp(file.extension().c_str(), extension) == 0;
}

std::vector<std::filesystem::path> toml_files_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (has_extension(entry.path(), ".toml")) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace stripesim
