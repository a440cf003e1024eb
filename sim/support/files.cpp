#include "sim/support/files.hpp"

#include <fmt/core.h>
#include <strings.h>
#include <unistd.h>
#include <algorithm>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>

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

InputError file_error(const std::filesystem::path& path, std::string_view action, int error) {
    return InputError({path.string()}, fmt::format("cannot {} this file: {}", action, std::strerror(error)));
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw file_error(path, "read", errno);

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

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code error;
    // A rename would replace a pipe or a device instead of writing to it.
    if (std::filesystem::is_other(path, error)) {
        if (!write_in_place(path, bytes)) throw file_error(path, "write", errno);
        return;
    }
    const HeldInterrupts held;
    const auto target = std::filesystem::weakly_canonical(path, error);
    const std::string draft = fmt::format("{}.{}.part", target.string(), getpid());
    if (error || !write_in_place(draft, bytes) || std::rename(draft.c_str(), target.c_str()) != 0) {
        const int cause = error ? error.value() : errno;
        std::filesystem::remove(draft, error);
        throw file_error(path, "write", cause);
    }
}

bool has_extension(const std::filesystem::path& file, const char* extension) {
    return strcasecmp(file.extension().c_str(), extension) == 0;
}

std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                               const char* extension) try {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (has_extension(entry.path(), extension)) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
} catch (const std::filesystem::filesystem_error& error) {
    throw InputError({folder}, "cannot read this folder: " + error.code().message());
}

}  // namespace stripesim
