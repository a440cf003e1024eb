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

void require_writable(const std::vector<std::string>& paths, const std::vector<std::string>& inputs) {
    namespace fs = std::filesystem;
    if (std::ranges::count(paths, "-") > 1)
        throw InputError("only one output can go to standard output ('-')");
    std::set<fs::path> targets;
    for (const std::string& path : paths) {
        std::error_code error;
        if (path.empty() || path == "-" || fs::is_other(path, error)) continue;
        const auto refuse = [&](const std::string& cause) {
            throw InputError({path}, "cannot write it: " + cause);
        };
        const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
        if (error) refuse(error.message());
        if (fs::is_directory(target, error)) refuse("it is a folder");
        if (!fs::is_directory(target.parent_path(), error))
            refuse("there is no folder " + target.parent_path().string());
        if (access(target.parent_path().c_str(), W_OK) != 0) refuse(std::strerror(errno));
        if (!targets.insert(target).second) refuse("two outputs have this path");
        for (const std::string& input : inputs) {
            if (fs::equivalent(target, input, error)) refuse("it is an input of this command");
        }
    }
}

void write_outputs(const std::vector<Output>& outputs, const std::function<std::string()>& text) {
    std::string failures;
    const auto write = [&](const Output& output) {
        try {
            if (output.path == "-") return print_output(output.content());
            write_file(output.path, output.content());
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
