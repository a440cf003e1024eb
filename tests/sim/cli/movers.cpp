#include "tests/sim/cli/movers.hpp"

#include "sim/support/data_folder.hpp"
#include "sim/support/files.hpp"

namespace stripesim::test {
namespace {

std::filesystem::path mover_file(const std::string& name) {
    return data_folder() / "tests/sim/cli/data" / name;
}

}  // namespace

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Words sets(const Words& settings) {
    Words words;
    for (const std::string& setting : settings) words.insert(words.end(), {"--set", setting});
    return words;
}

Movers::Movers(const std::string& more) {
    // The kernel stays where it is, so that every test finds it in the cache.
    std::string scenario = read_file(mover_file("movers.toml"));
    const std::string source = "\"mover.cpp\"";
    scenario.replace(scenario.find(source), source.size(), "'" + mover_file("mover.cpp").string() + "'");
    write("movers.toml", scenario + more);
}

nlohmann::json Movers::json(const Words& arguments) const {
    const ProcessResult ran = run(arguments + Words{"--json", "-"});
    INFO(ran.err);
    REQUIRE(ran.status == 0);
    return nlohmann::json::parse(ran.out);
}

std::string Movers::read(const std::string& name) const { return read_file(path() / name); }

int mover_line(const std::string& text) {
    const std::string kernel = read_file(mover_file("mover.cpp"));
    const std::string before = kernel.substr(0, kernel.find(text));
    return 1 + static_cast<int>(std::ranges::count(before, '\n'));
}

}  // namespace stripesim::test
