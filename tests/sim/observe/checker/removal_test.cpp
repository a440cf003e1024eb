#include <algorithm>
#include <set>
#include <sstream>

#include "sim/support/files.hpp"
#include "tests/kernels/run_kernels.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

namespace fs = std::filesystem;

/// The barriers that nothing depends on.
const std::set<std::pair<std::string, std::string>> spare_barriers{
    // Every write has been flushed.
    {"writer.cpp", "noc_async_write_barrier();"},
    // The semaphore follows the data on one VC.
    {"ladder_sender.cpp", "noc_async_writes_flushed();"},
    // The sender has replied to the last increment.
    {"ladder_receiver.cpp", "noc_async_atomic_barrier();"},
    {"feed.cpp", "if (!sends) noc.async_atomic_barrier();"},
};

struct Removal {
    std::string statement;
    int line = 0;
    std::string rest;
};

std::vector<Removal> barrier_removals(const fs::path& file) {
    const std::string text = read_file(file);
    std::vector<Removal> removals;
    std::istringstream lines(text);
    std::size_t offset = 0;
    int number = 1;
    for (std::string line; std::getline(lines, line); offset += line.size() + 1, ++number) {
        const bool waits =
            line.find("_barrier") != std::string::npos || line.find("_flushed") != std::string::npos;
        if (!waits || !line.ends_with(");")) continue;
        removals.push_back(
            {line.substr(line.find_first_not_of(' ')), number, std::string(text).erase(offset, line.size())});
    }
    return removals;
}

/// The kernel's source, and the headers beside it that it includes.
std::vector<fs::path> files_of(const Kernel& kernel) {
    const std::string text = read_file(kernel.source);
    std::vector<fs::path> files{fs::canonical(kernel.source)};
    for (const auto& entry : fs::directory_iterator(files[0].parent_path())) {
        if (text.find('"' + entry.path().filename().string() + '"') != std::string::npos)
            files.push_back(entry.path());
    }
    return files;
}

Launch run_edited(Program program, const fs::path& file, const std::string& text) {
    const TempFolder folder;
    fs::copy(file.parent_path(), folder.path());
    folder.write(file.filename(), text);
    for (Kernel& kernel : program.kernels) {
        if (std::ranges::count(files_of(kernel), file) > 0) kernel.source = folder / kernel.source.filename();
    }
    return simulate(program);
}

}  // namespace

TEST_CASE("removing any one needed barrier or flush from an example is an error", "[removal]") {
    const fs::directory_iterator folder(data_folder() / "scenarios/examples");
    std::set<fs::path> tried;
    int caught = 0;
    for (const fs::path& example : std::set<fs::path>(begin(folder), end(folder))) {
        if (example.extension() != ".toml") continue;
        const Program program = place_file(example);
        for (const Kernel& kernel : program.kernels) {
            for (const fs::path& file : files_of(kernel)) {
                if (!tried.insert(file).second) continue;
                for (const Removal& removal : barrier_removals(file)) {
                    const Launch result = run_edited(program, file, removal.rest);
                    CAPTURE(example, file, removal.line, findings_text(result));
                    CHECK(result.has_errors() !=
                          spare_barriers.contains({file.filename(), removal.statement}));
                    caught += result.has_errors() ? 1 : 0;
                }
            }
        }
    }
    CHECK(caught >= 12);
}

}  // namespace stripesim::test
