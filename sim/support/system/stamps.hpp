#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

namespace stripesim {

/// What was at each of some paths: nothing, a folder, or a file of a certain size, age and identity.
using Stamps = std::map<std::string, std::string>;

bool still_holds(const std::string& path, std::string_view stamp);

/// The paths as they have been since `time`, or nothing if one may have changed since then.
std::optional<Stamps> stamps_since(const std::set<std::filesystem::path>& paths,
                                   std::chrono::system_clock::time_point time);

/// For a file that a package installed. It also holds on another machine with that package.
std::string installed_stamp(const std::filesystem::path& file);

}  // namespace stripesim
