#include "sim/scenario/compile/toolchain.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>

#include "sim/machine/source_paths.hpp"
#include "sim/support/input_error.hpp"
#include "sim/support/system/process.hpp"

namespace stripesim {
namespace {

constexpr std::string_view linux_library_headers = "/usr/riscv64-linux-gnu/include/c++";

std::string ask_compiler(const std::filesystem::path& compiler, const std::string& question) {
    const auto answer =
        run_process({.program = compiler, .arguments = {question}, .time_limit = compile_time_limit()});
    return answer.out.substr(0, answer.out.find('\n'));
}

bool has_library_file(const std::filesystem::path& compiler, const std::string& name) {
    return ask_compiler(compiler, "-print-file-name=" + name).starts_with('/');
}

/// The headers of the compiler's own version, or else the newest.
std::filesystem::path cxx_headers(int compiler_version) {
    std::filesystem::path newest;
    std::error_code none_installed;
    for (const auto& folder : std::filesystem::directory_iterator(linux_library_headers, none_installed)) {
        if (folder.path().filename() == std::to_string(compiler_version)) return folder;
        newest = std::max(newest, folder.path());
    }
    return newest;
}

}  // namespace

std::filesystem::path find_compiler() {
    const char* setting = std::getenv("STRIPESIM_KERNEL_COMPILER");
    if (setting == nullptr || *setting == '\0') {
        if (const auto found = find_program("riscv64-unknown-elf-g++")) return *found;
        throw InputError(
            "the kernel compiler riscv64-unknown-elf-g++ is missing: install it with `sudo apt-get install "
            "gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf 'libstdc++-1?-dev-riscv64-cross'`, or name "
            "another in STRIPESIM_KERNEL_COMPILER");
    }
    const std::filesystem::path named = setting;
    const auto found = named.has_parent_path() ? std::filesystem::absolute(named) : find_program(setting);
    std::error_code unreachable;
    if (found && std::filesystem::is_regular_file(*found, unreachable)) return *found;
    throw InputError(fmt::format(
        "STRIPESIM_KERNEL_COMPILER is \"{}\", and there is no such program: name a RISC-V g++, or unset it",
        setting));
}

std::chrono::seconds compile_time_limit() {
    const char* setting = std::getenv("STRIPESIM_COMPILE_SECONDS");
    if (setting == nullptr) return std::chrono::seconds(60);
    const std::string_view text = setting;
    int seconds = 0;
    if (std::from_chars(text.begin(), text.end(), seconds).ptr != text.end() || seconds <= 0) {
        throw InputError(
            fmt::format("STRIPESIM_COMPILE_SECONDS is \"{}\": give a whole number above 0", text));
    }
    return std::chrono::seconds(seconds);
}

Arguments library_arguments(const std::filesystem::path& compiler) {
    if (has_library_file(compiler, "libstdc++.a")) return {};

    // Debian's bare-metal GCC has no libraries: it borrows picolibc, and the C++ headers of Linux on RISC-V.
    const int version = std::atoi(ask_compiler(compiler, "-dumpversion").c_str());
    if (version == 0) {
        throw InputError(fmt::format("the kernel compiler {} is not a working GCC", compiler.string()));
    }
    const auto headers = cxx_headers(version);
    if (headers.empty() || !has_library_file(compiler, "picolibc.specs")) {
        throw InputError(fmt::format(
            "the kernel compiler's libraries are missing: install them with `sudo apt-get install "
            "picolibc-riscv64-unknown-elf libstdc++-{}-dev-riscv64-cross`",
            version));
    }
    // Unlike -isystem, these come before the folder that the specs add.
    return {"--specs=picolibc.specs",     "-I", kernels_folder() / "runtime/include", "-I", headers, "-I",
            headers / "riscv64-linux-gnu"};
}

}  // namespace stripesim
