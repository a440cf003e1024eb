#pragma once

#include <optional>
#include <string>

#include "sim/support/system/stamps.hpp"

// Entries are kept in $XDG_CACHE_HOME/stripesim, one file each. The cache only ever saves time: an entry
// that is damaged or out of date is not found, and one that cannot be written is not kept.
namespace stripesim {

std::optional<std::filesystem::path> cache_folder();

/// A name may start with a sub-folder, which has a limit of its own.
std::optional<std::string> find_in_cache(const std::string& name);

/// The entry is found for as long as its stamps hold.
void keep_in_cache(const std::string& name, const Stamps& stamps, const std::string& contents);

}  // namespace stripesim
