#include "sim/support/system/version.hpp"
#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {

TEST_CASE("option --version prints the program's name and version", "[cli]") {
    const ProcessResult ran = run_stripesim({"--version"});
    CHECK(ran.status == 0);
    CHECK(ran.out == "stripesim " + std::string(version()) + "\n");
}

TEST_CASE("the help of every command has an example of that command", "[cli]") {
    const std::string help = run_stripesim({"--help"}).out;
    std::istringstream lines(help.substr(help.find("Commands:\n") + 10));
    int commands = 0;
    for (std::string line; std::getline(lines, line) && !line.empty(); ++commands) {
        std::string name;
        std::istringstream(line) >> name;
        const ProcessResult ran = run_stripesim({name, "--help"});
        CHECK(ran.status == 0);
        CHECK_THAT(ran.out, ContainsSubstring("\n  stripesim " + name));
    }
    CHECK(commands >= 5);
}

TEST_CASE("a bad command line exits 2 and names the cause on standard error", "[cli]") {
    const Movers user;
    const std::vector<std::pair<Words, std::string>> mistakes{
        {{}, "name a command"},
        {{"compair"}, "Did you mean 'compare'?"},
        {{"run"}, "FILE is required"},
        {{"run", "movers.toml", "--jsn", "x"}, "Did you mean '--json'?"},
        {{"run", "missing.toml"}, "missing.toml"},
        {{"run", "movers.toml", "--set", "movers"}, "KEY=VALUE"},
        {{"run", "movers.toml", "--set", "mover=1"}, "movers"},
        {{"run", "movers.toml", "--set", "policy=7"}, "movers.toml:"},
        {{"run", "movers.toml", "--dump", "data"}, "BUFFER=PATH"},
        {{"run", "movers.toml", "--dump", "date=x.bin"}, "Did you mean 'data'?"},
        {{"run", "movers.toml", "--json", "nowhere/x.json"}, "there is no folder"},
        {{"run", "movers.toml", "--json", "."}, "it is a folder"},
        {{"run", "movers.toml", "--json", "x", "--report", "./x"}, "two outputs"},
        {{"run", "movers.toml", "--json", "-", "--trace", "-"}, "only one output"},
        {{"check", "movers.toml"}, "no [[expect]]"},
        {{"check", "missing"}, "missing"},
        {{"compare", "movers.toml", "--vary", "batch"}, "KEY="},
        {{"compare", "movers.toml", "--vary", "bach=1,2"}, "batch"},
        {{"compare", "movers.toml", "--vary", "batch=1,2", "--vary", "batch=3"}, "twice"},
        {{"compare", "movers.toml", "--shard", "0/2"}, "K from 1 to N"},
        {{"compare", "movers.toml", "--shard", "3/2"}, "K from 1 to N"},
        {{"compare", "movers.toml", "--resume"}, "--json PATH"},
        {{"compare", "movers.toml", "--jobs", "0"}, "--jobs"},
        {{"list", "chip_presets"}, "chips"}};
    for (const auto& [arguments, cause] : mistakes) {
        CAPTURE(arguments);
        const ProcessResult ran = user.run(arguments);
        CHECK(ran.status == 2);
        CHECK(ran.out.empty());
        CHECK_THAT(ran.err, ContainsSubstring(cause));
    }
}

TEST_CASE("a simulation that runs out of memory says so", "[cli][memory_cap]") {
    const Movers user;
    user.result({});
    // The cap has room for the chip, but not for the 512 MiB that the kernels write to DRAM.
    const ProcessResult ran = run_process(
        {.program = program(),
         .arguments = Words{"run", "movers.toml"} + sets({"mode=1", "bytes=16384", "batches=2048"}),
         .folder = user.path(),
         .memory_limit_bytes = 384 << 20});
    CHECK(ran.status == 2);
    CHECK(ran.out + ran.err == "error: out of memory\n");
}

TEST_CASE("list names the chips, the policies and the shipped scenarios", "[cli]") {
    const std::string all = run_stripesim({"list"}).out;
    for (const char* name : {"p150-140", "n300", "greedy", "rotate", "striping/port_policies.toml"}) {
        CHECK_THAT(all, ContainsSubstring(name));
    }
    const std::string chips = run_stripesim({"list", "chips"}).out;
    CHECK_THAT(chips, ContainsSubstring("14 x 10") && !ContainsSubstring("greedy"));
}

TEST_CASE("colour is for terminals, unless NO_COLOR is set", "[cli]") {
    const auto script = find_program("script");
    if (!script) return skip_for_want_of("script");
    const auto on_terminal = [&](const std::string& no_colour) {
        return run_process(
                   {.program = *script,
                    .arguments = {"-qc", "\"$PROGRAM\" run", "/dev/null"},
                    .environment = {{"PROGRAM", program()}, {"TERM", "xterm"}, {"NO_COLOR", no_colour}}})
            .out;
    };
    CHECK_THAT(on_terminal(""), ContainsSubstring("\x1b[31merror"));
    CHECK_THAT(on_terminal("1"), ContainsSubstring("error") && !ContainsSubstring("\x1b"));
    CHECK_THAT(run_stripesim({"run"}).err, ContainsSubstring("error") && !ContainsSubstring("\x1b"));
}

}  // namespace stripesim::test
