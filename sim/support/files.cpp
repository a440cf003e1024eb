#include "sim/support/files.hpp"

#include <fmt/core.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <optional>

#include "sim/support/input_error.hpp"

namespace stripesim {
namespace {

/// Puts off Ctrl-C while it lives, so that no draft is left behind.
class HeldInterrupts {
public:
    HeldInterrupts() {
        sigset_t interrupts;
        sigemptyset(&interrupts);
        sigaddset(&interrupts, SIGINT);
        sigaddset(&interrupts, SIGTERM);
        pthread_sigmask(SIG_BLOCK, &interrupts, &before_);
    }
    HeldInterrupts(const HeldInterrupts&) = delete;
    HeldInterrupts& operator=(const HeldInterrupts&) = delete;
    ~HeldInterrupts() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

bool write_in_place(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary);
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    file.close();
    return !file.fail();
}

bool write_to_descriptor(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0) return false;
        bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    return true;
}

/// The mode is set first, so that a private file's new contents are never open to others.
bool write_like(const std::filesystem::path& original, const std::string& draft, std::string_view bytes) {
    struct stat old {};
    if (stat(original.c_str(), &old) == 0) {
        if (!write_in_place(draft, "")) return false;
        // Only root may give a file away, and some file systems have no modes.
        [[maybe_unused]] const bool owned = chown(draft.c_str(), old.st_uid, old.st_gid) == 0 ||
                                            chown(draft.c_str(), getuid(), old.st_gid) == 0;
        chmod(draft.c_str(), old.st_mode & ALLPERMS);
    }
    return write_in_place(draft, bytes);
}

std::optional<int> descriptor_at(const std::filesystem::path& target) {
    std::error_code elsewhere;
    if (!std::filesystem::equivalent(target.parent_path(), "/proc/self/fd", elsewhere)) return std::nullopt;
    const std::string name = target.filename();
    int descriptor = -1;
    std::from_chars(name.data(), name.data() + name.size(), descriptor);
    return descriptor;
}

/// Kernels are compiled on several threads.
struct ReadLog {
    std::mutex mutex;
    std::set<std::filesystem::path> paths;
};

ReadLog& read_log() {
    static ReadLog log;
    return log;
}

InputError file_error(const std::filesystem::path& path, std::string_view action, int error) {
    return InputError({path.string()}, fmt::format("cannot {} this file: {}", action, std::strerror(error)));
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw file_error(path, "read", errno);
    note_read(path);

    std::error_code not_regular;
    const std::uint64_t size = std::filesystem::file_size(path, not_regular);
    bool too_large = !not_regular && size > most_bytes;
    std::string bytes;
    if (!not_regular && !too_large) bytes.reserve(size);
    std::array<char, 65536> block;
    while (file && !too_large) {
        file.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
        too_large = bytes.size() > most_bytes;
    }
    if (file.bad()) throw file_error(path, "read", errno);
    if (too_large) {
        throw InputError({path.string()}, fmt::format("this file is over the limit of {} bytes", most_bytes));
    }
    return bytes;
}

std::set<std::filesystem::path> files_read() {
    const std::scoped_lock lock(read_log().mutex);
    return read_log().paths;
}

void note_read(const std::filesystem::path& path) {
    const std::scoped_lock lock(read_log().mutex);
    read_log().paths.insert(path);
}

void forget_read(const std::filesystem::path& path) {
    const std::scoped_lock lock(read_log().mutex);
    read_log().paths.erase(path);
}

std::filesystem::path link_target(const std::filesystem::path& path) try {
    constexpr int most_links = 40;
    std::filesystem::path target = std::filesystem::absolute(path);
    for (int links = 0; links < most_links; ++links) {
        target = std::filesystem::weakly_canonical(target.parent_path()) / target.filename();
        if (!std::filesystem::is_symlink(target) || descriptor_at(target)) return target;
        target = target.parent_path() / std::filesystem::read_symlink(target);
    }
    throw file_error(path, "write", ELOOP);
} catch (const std::filesystem::filesystem_error& error) {
    throw file_error(path, "write", error.code().value());
}

bool is_stream(const std::filesystem::path& path) {
    std::error_code absent;
    return std::filesystem::is_other(path, absent) || descriptor_at(link_target(path));
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    const auto target = link_target(path);
    if (is_stream(path)) {
        // Opened again, a log that the shell appends to would be emptied.
        const auto descriptor = descriptor_at(target);
        if (descriptor ? write_to_descriptor(*descriptor, bytes) : write_in_place(path, bytes)) return;
        throw file_error(path, "write", errno);
    }
    const HeldInterrupts held;
    const std::string draft = fmt::format("{}.{}.part", target.string(), getpid());
    if (!write_like(target, draft, bytes) || std::rename(draft.c_str(), target.c_str()) != 0) {
        const int cause = errno;
        std::remove(draft.c_str());
        throw file_error(path, "write", cause);
    }
}

bool has_extension(const std::filesystem::path& file, const char* extension) {
    return strcasecmp(file.extension().c_str(), extension) == 0;
}

bool is_sidecar(const std::filesystem::path& file) {
    const std::string name = file.filename();
    return name.starts_with(".#") || name.starts_with("._");
}

std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                               const char* extension) try {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (!has_extension(entry, extension) || is_sidecar(entry)) continue;
        std::error_code broken;
        if (entry.is_regular_file(broken) || broken) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
} catch (const std::filesystem::filesystem_error& error) {
    throw InputError({folder}, "cannot read this folder: " + error.code().message());
}

}  // namespace stripesim
