#include "sim/cli/outputs.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <set>

#include "sim/cli/console.hpp"
#include "sim/support/files.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_output(const std::string& path, const std::string& cause) {
    throw InputError({path}, "cannot write it: " + cause);
}

void refuse_if_read(const std::string& path) {
    std::error_code error;
    if (!fs::is_regular_file(path, error)) return;
    for (const fs::path& input : files_read()) {
        if (fs::equivalent(path, input, error)) refuse_output(path, "it is an input of this command");
    }
}

void require_replaceable(const std::string& path, const fs::path& target) {
    std::error_code error;
    if (fs::is_directory(target, error)) refuse_output(path, "it is a folder");
    if (!fs::is_directory(target.parent_path(), error))
        refuse_output(path, "there is no folder " + target.parent_path().string());
    if (access(target.parent_path().c_str(), W_OK) != 0 ||
        (fs::exists(target, error) && access(target.c_str(), W_OK) != 0)) {
        refuse_output(path, std::strerror(errno));
    }
    if (fs::equivalent(target, "/dev/stdout", error) || fs::equivalent(target, "/dev/stderr", error))
        refuse_output(path, "standard output or standard error goes there too; the path '-' means the first");
}

void write_output(const Output& output) {
    if (output.path == "-") return print_output(output.content());
    refuse_if_read(output.path);
    write_file(output.path, output.content());
}

}  // namespace

bool is_file_output(const std::string& path) { return !path.empty() && path != "-" && !is_stream(path); }

void require_writable(const std::vector<std::string>& paths, const std::vector<std::string>& inputs) {
    if (std::ranges::count(paths, "-") > 1)
        throw InputError("only one output can go to standard output ('-')");
    for (const std::string& input : inputs) note_read(input);
    std::set<fs::path> targets;
    for (const std::string& path : paths) {
        if (path != "-") refuse_if_read(path);
        if (!is_file_output(path)) continue;
        const fs::path target = link_target(path);
        require_replaceable(path, target);
        if (!targets.insert(target).second) refuse_output(path, "two outputs have this path");
    }
}

void save_so_far(const Output& output) try {
    if (is_file_output(output.path)) write_output(output);
} catch (const InputError&) {
    // The disk may have room again by the end.
    return;
}

void spare_files(std::vector<Output>& outputs) {
    std::erase_if(outputs, [](const Output& output) {
        if (!is_file_output(output.path)) return false;
        print_note(output.path + " is not written, since there is no result.");
        return true;
    });
}

void write_outputs(const std::vector<Output>& outputs, const std::function<std::string()>& text) {
    std::string failures;
    const auto write = [&](const Output& output) {
        try {
            write_output(output);
        } catch (const InputError& error) {
            failures += (failures.empty() ? "" : "\n") + std::string(error.what());
        }
    };
    // Files first: a reader that closes our standard output, as `head` does, ends the process.
    for (const Output& output : outputs) {
        if (!output.path.empty() && output.path != "-") write(output);
    }
    const auto piped = std::ranges::find(outputs, "-", &Output::path);
    write(piped != outputs.end() ? *piped : Output{"-", text});
    if (!failures.empty()) throw InputError(failures);
}

}  // namespace stripesim
