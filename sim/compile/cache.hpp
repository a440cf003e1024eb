#pragma once

#include <optional>
#include <string>

#include "sim/compile/build.hpp"

// Binaries are kept in $XDG_CACHE_HOME/stripesim, one file each. The cache only ever saves time: an entry
// that is damaged or out of date is not found, and one that cannot be written is not kept.
namespace stripesim {

std::optional<std::string> find_cached_elf(const std::string& key);

void cache_build(const std::string& key, const Build& build);

}  // namespace stripesim
