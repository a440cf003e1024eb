#include "sim/support/system/cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "sim/support/files.hpp"
#include "sim/support/system/digest.hpp"

// An entry is a checksum of its name and the rest, each path and its stamp, an empty path, and the contents.
// Each path and stamp ends in a zero byte.
namespace stripesim {
namespace {

/// A binary and a manifest for each of 4,096 kernels.
constexpr std::size_t most_entries = 8192;
constexpr std::uint64_t most_entry_bytes = 64 << 20;

std::string_view take_field(std::string_view& text) {
    const std::string_view field = text.substr(0, text.find('\0'));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
    return field;
}

void drop_oldest_if_full(const std::filesystem::path& folder) {
    if (std::cmp_less(std::distance(std::filesystem::directory_iterator(folder), {}), most_entries)) return;
    std::multimap<std::filesystem::file_time_type, std::filesystem::path> by_age;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        const auto kind = entry.path().extension();
        if (kind == ".kernel" || kind == ".manifest") by_age.emplace(entry.last_write_time(), entry);
    }
    for (; by_age.size() > most_entries / 2; by_age.erase(by_age.begin()))
        std::filesystem::remove(by_age.begin()->second);
}

}  // namespace

std::optional<std::filesystem::path> cache_folder() {
    const char* cache_home = std::getenv("XDG_CACHE_HOME");
    if (cache_home != nullptr && *cache_home != '\0') return std::filesystem::path(cache_home) / "stripesim";
    const char* home = std::getenv("HOME");
    if (home != nullptr) return std::filesystem::path(home) / ".cache/stripesim";
    return std::nullopt;
}

std::optional<std::string> find_in_cache(const std::string& name) try {
    const auto folder = cache_folder();
    if (!folder || !std::filesystem::is_regular_file(*folder / name)) return std::nullopt;
    const std::string entry = read_file(*folder / name, most_entry_bytes);
    std::string_view rest = entry;
    const std::string_view checksum = take_field(rest);
    if (checksum != digest(name + digest(rest))) return std::nullopt;

    for (std::string path; !(path = take_field(rest)).empty();) {
        if (!still_holds(path, take_field(rest))) return std::nullopt;
    }
    return std::string(rest);
} catch (const std::runtime_error&) {
    return std::nullopt;
}

void keep_in_cache(const std::string& name, const Stamps& stamps, const std::string& contents) try {
    const auto folder = cache_folder();
    if (!folder) return;
    std::string body;
    for (const auto& [path, stamp] : stamps) body.append(path).append(1, '\0').append(stamp).append(1, '\0');
    body += '\0' + contents;
    const auto file = *folder / name;
    std::filesystem::create_directories(file.parent_path());
    drop_oldest_if_full(file.parent_path());
    write_file(file, digest(name + digest(body)) + '\0' + body);
} catch (const std::runtime_error&) {
    return;
}

}  // namespace stripesim
