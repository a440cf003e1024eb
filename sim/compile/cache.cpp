#include "sim/compile/cache.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <map>
#include <sstream>
#include <utility>

#include "sim/support/digest.hpp"
#include "sim/support/files.hpp"

// An entry is a checksum of its key and the rest, a line for each input with its digest and path, an empty
// line, and the ELF file.
namespace stripesim {
namespace {

constexpr std::size_t most_entries = 4096;
constexpr std::uint64_t most_entry_bytes = 64 << 20;

std::optional<std::filesystem::path> cache_folder() {
    const char* cache_home = std::getenv("XDG_CACHE_HOME");
    if (cache_home != nullptr && *cache_home != '\0') return std::filesystem::path(cache_home) / "stripesim";
    const char* home = std::getenv("HOME");
    if (home != nullptr) return std::filesystem::path(home) / ".cache/stripesim";
    return std::nullopt;
}

std::string input_line(const std::filesystem::path& input) {
    const bool present = std::filesystem::is_regular_file(input);
    return fmt::format("{} {}", present ? digest(read_file(input)) : "absent", input.string());
}

bool changed_since(const std::filesystem::path& input, std::filesystem::file_time_type time) {
    std::error_code absent;
    const auto written = std::filesystem::last_write_time(input, absent);
    return !absent && written >= time && written <= std::filesystem::file_time_type::clock::now();
}

void drop_oldest_if_full(const std::filesystem::path& folder) {
    if (std::cmp_less(std::distance(std::filesystem::directory_iterator(folder), {}), most_entries)) return;
    std::multimap<std::filesystem::file_time_type, std::filesystem::path> by_age;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path().extension() == ".kernel") by_age.emplace(entry.last_write_time(), entry);
    }
    for (; by_age.size() > most_entries / 2; by_age.erase(by_age.begin()))
        std::filesystem::remove(by_age.begin()->second);
}

}  // namespace

std::optional<std::string> find_cached_elf(const std::string& key) try {
    const auto folder = cache_folder();
    if (!folder || !std::filesystem::is_regular_file(*folder / (key + ".kernel"))) return std::nullopt;
    const std::string entry = read_file(*folder / (key + ".kernel"), most_entry_bytes);
    const std::string body = entry.substr(entry.find('\n') + 1);
    if (!entry.starts_with(digest(key + body))) return std::nullopt;

    std::istringstream inputs(body);
    for (std::string line; std::getline(inputs, line);) {
        if (line.empty()) return body.substr(static_cast<std::size_t>(inputs.tellg()));
        if (line != input_line(line.substr(line.find(' ') + 1))) break;
    }
    return std::nullopt;
} catch (const std::runtime_error&) {
    return std::nullopt;
}

void cache_build(const std::string& key, const Build& build) try {
    const auto folder = cache_folder();
    if (!folder) return;
    std::string body;
    for (const auto& input : build.inputs) {
        body += input_line(input) + '\n';
        // The compiler may have read what the file held before.
        if (changed_since(input, build.started)) return;
    }
    body += '\n' + build.elf;
    std::filesystem::create_directories(*folder);
    drop_oldest_if_full(*folder);
    write_file(*folder / (key + ".kernel"), digest(key + body) + '\n' + body);
} catch (const std::runtime_error&) {
    return;
}

}  // namespace stripesim
