#include "sim/support/system/stamps.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

namespace stripesim {
namespace {

using FileStatus = std::optional<struct stat>;

FileStatus status_of(const char* path) {
    struct stat status {};
    return stat(path, &status) == 0 ? FileStatus(status) : std::nullopt;
}

std::chrono::nanoseconds since_epoch(const timespec& time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// A copy keeps what comes before the first semicolon. No program can set the time that follows it.
std::string stamp_of(const FileStatus& status) {
    if (!status) return "absent;";
    if (S_ISDIR(status->st_mode)) return "folder;";
    return fmt::format("{} {};{} {};", status->st_size, since_epoch(status->st_mtim).count(),
                       since_epoch(status->st_ctim).count(), status->st_ino);
}

/// Where a file system counts in whole seconds, or in twos, a second save may get the time of the first.
bool changed_since(const struct stat& status, std::chrono::system_clock::time_point time) {
    const auto resolution = std::chrono::milliseconds(status.st_ctim.tv_nsec == 0 ? 2000
                                                      : S_ISDIR(status.st_mode)   ? 0
                                                                                  : 20);
    return since_epoch(status.st_ctim) + resolution >= time.time_since_epoch();
}

}  // namespace

bool still_holds(const std::string& path, std::string_view stamp) {
    return stamp_of(status_of(path.c_str())).starts_with(stamp);
}

std::optional<Stamps> stamps_since(const std::set<std::filesystem::path>& paths,
                                   std::chrono::system_clock::time_point time) {
    Stamps stamps;
    for (std::filesystem::path path : paths) {
        const FileStatus status = status_of(path.c_str());
        // One missing folder stands for all that is sought in it. Its parent shows whether it was just
        // removed.
        FileStatus nearest = status;
        while (!nearest && path.has_relative_path()) {
            nearest = status_of(path.parent_path().c_str());
            if (!nearest) path = path.parent_path();
        }
        if (!nearest || changed_since(*nearest, time)) return std::nullopt;
        stamps[path] = stamp_of(status);
    }
    return stamps;
}

std::string installed_stamp(const std::filesystem::path& file) {
    const std::string stamp = stamp_of(status_of(file.c_str()));
    return stamp.substr(0, stamp.find(';') + 1);
}

}  // namespace stripesim
