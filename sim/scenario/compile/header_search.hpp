#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace stripesim {

/// Every path at which the `#include` and `__has_include` in a file's text may look, whether or not they are
/// reached. Nothing if that cannot be told from the text, as when a macro gives a header's name.
std::optional<std::set<std::filesystem::path>> paths_sought(
    std::string text, const std::filesystem::path& own_folder,
    const std::vector<std::filesystem::path>& search_folders);

}  // namespace stripesim
