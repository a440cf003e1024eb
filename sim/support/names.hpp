#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stripesim {

using Names = std::vector<std::string>;

/// Whether two names differ only in letter case, hyphens, underscores and spaces.
bool same_name(std::string_view a, std::string_view b);

bool is_identifier(std::string_view name);

/// "a, b or c".
std::string list_names(const Names& names);

/// For a name that is not among `names`: the nearest one if any is near, and then all of them.
std::string suggest_name(std::string_view name, const Names& names);

}  // namespace stripesim
