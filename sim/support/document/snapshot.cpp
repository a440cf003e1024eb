#include "sim/support/document/snapshot.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "sim/support/files.hpp"

namespace stripesim {
namespace {

namespace fs = std::filesystem;

fs::path& chosen_snapshot() {
    static fs::path folder;
    return folder;
}

fs::path copies_folder() { return chosen_snapshot() / "copies"; }

fs::path seal_file() { return chosen_snapshot() / "sealed"; }

/// Repeats each folder and link on the way, so that `..` leads where it does outside.
fs::path make_way_to(const fs::path& file) {
    fs::path real = "/";
    fs::create_directories(copies_folder());
    for (const fs::path& part : fs::absolute(file).parent_path().relative_path()) {
        const fs::path named = real / part;
        real = fs::canonical(named);
        fs::create_directories(snapshot_path(real));
        std::error_code made_already;
        if (fs::is_symlink(named))
            fs::create_directory_symlink(snapshot_path(real), snapshot_path(named), made_already);
    }
    return snapshot_path(real) / file.filename();
}

bool has_copy(const fs::path& file) {
    std::error_code absent;
    const fs::path copy = fs::canonical(snapshot_path(file), absent);
    return copy.native().starts_with(copies_folder().native()) && fs::is_regular_file(copy);
}

/// A copy carries the time at which its original last changed. Of several workers' copies, the first stays.
fs::path copy_into_snapshot(const fs::path& file, std::uint64_t most_bytes) {
    struct stat original {};
    stat(file.c_str(), &original);
    const fs::path draft = chosen_snapshot() / std::to_string(getpid());
    write_file(draft, read_file(file, most_bytes));
    const std::array times{original.st_ctim, original.st_ctim};
    utimensat(AT_FDCWD, draft.c_str(), times.data(), 0);
    fs::path copy = make_way_to(file);
    std::error_code copied_already;
    fs::create_hard_link(draft, copy, copied_already);
    fs::remove(draft);
    return copy;
}

std::pair<std::time_t, long> ordered(const timespec& time) { return {time.tv_sec, time.tv_nsec}; }

}  // namespace

void use_snapshot(const fs::path& folder) {
    chosen_snapshot() = folder.empty() ? folder : fs::canonical(folder);
}

fs::path snapshot_folder() { return chosen_snapshot(); }

fs::path snapshot_path(const fs::path& path) { return copies_folder() / fs::absolute(path).relative_path(); }

std::string read_input(const fs::path& file, std::uint64_t most_bytes) {
    if (chosen_snapshot().empty()) return read_file(file, most_bytes);
    return read_file(has_copy(file) ? snapshot_path(file) : copy_into_snapshot(file, most_bytes), most_bytes);
}

std::vector<fs::path> snapshot_originals() {
    std::vector<fs::path> files;
    std::error_code none;
    for (const auto& copy : fs::recursive_directory_iterator(copies_folder(), none)) {
        if (copy.is_regular_file())
            files.emplace_back(copy.path().native().substr(copies_folder().native().size()));
    }
    return files;
}

void seal_snapshot() { write_file(seal_file(), ""); }

bool saved_since_snapshot(const fs::path& file) {
    struct stat now {};
    struct stat then {};
    if (stat(file.c_str(), &now) != 0) return true;
    if (stat(snapshot_path(file).c_str(), &then) == 0) return ordered(now.st_ctim) != ordered(then.st_mtim);
    return stat(seal_file().c_str(), &then) == 0 && ordered(now.st_ctim) > ordered(then.st_mtim);
}

}  // namespace stripesim
