#include <cstring>

#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {

TEST_CASE("run's JSON counts what the kernels asked for, and its figures agree with each other",
          "[cli][run]") {
    const auto result = Movers().result({"banks=[2,5]", "policy=1"});
    CHECK(result.at("format") == 1);
    CHECK(result.at("reads") == 2 * 8 * 4);
    CHECK(result.at("bytes_read") == 2 * 8 * 4 * 2048);
    CHECK(result.at("writes") == 0);
    CHECK(result.at("ns") == Approx(result.at("cycles").get<double>() / 1.35));
    CHECK(result.at("gbps") == Approx(131072 / result.at("ns").get<double>()));
    CHECK(result.at("findings").empty());

    const auto& second = result.at("riscs").at(1);
    CHECK(second.at("core") == nlohmann::json{9, 0});
    CHECK(second.at("processor") == "NCRISC");
    CHECK(second.at("bank") == 5);
    CHECK(second.at("ports") == std::vector(8, 1));
    CHECK(second.at("bytes_read") == 65536);
    for (const char* parts : {"channels", "endpoints"}) {
        int bytes = 0;
        for (const auto& part : result.at(parts))
            bytes += part.value("bytes", 0) + part.value("bytes_read", 0);
        CHECK(bytes == 131072);
    }
}

TEST_CASE("a RISC's time splits without remainder, and its barrier is on the user's line", "[cli][run]") {
    const auto risc = Movers().result({"batch=1"}).at("riscs").at(0);
    int total = 0;
    for (const auto& cycles : risc.at("time")) total += cycles.get<int>();
    CHECK(total == risc.at("end").get<int>() - risc.at("start").get<int>());
    const auto longest =
        std::ranges::max(risc.at("lines"), {}, [](const auto& line) { return line.at("cycles"); });
    CHECK(longest.at("activity") == "read_barrier");
    CHECK(longest.at("line") == mover_line("noc_async_read_barrier"));
}

TEST_CASE("run prints the time, the bottleneck and the line that waits most", "[cli][run]") {
    const ProcessResult ran = Movers().run({"run", "movers.toml"});
    CHECK(ran.status == 0);
    CHECK(ran.err.empty());
    CHECK_THAT(ran.out,
               ContainsSubstring("64 requests, 131,072 bytes") && ContainsSubstring("Bottleneck (") &&
                   ContainsSubstring("mover.cpp:" + std::to_string(mover_line("noc_async_read_barrier"))));
}

TEST_CASE("option --verbose lists each RISC with the ports that it used", "[cli][run]") {
    const Movers user;
    const Words run = Words{"run", "movers.toml"} + sets({"banks=[5]", "policy=round-robin"});
    CHECK_THAT(user.run(run + Words{"--verbose"}).out,
               ContainsSubstring("0  5.0\n(9,0)") && ContainsSubstring("0  5.1\n"));
    CHECK_THAT(user.run(run).out, !ContainsSubstring("DRAM ports"));
}

TEST_CASE("the same input gives the same output", "[cli][run]") {
    const Movers user;
    CHECK(user.result({}) == user.result({}));
}

TEST_CASE("a hang exits 1, and the JSON and the dumps are still written", "[cli][run]") {
    const Movers user;
    const ProcessResult ran =
        user.run({"run", "movers.toml", "--set", "mode=2", "--json", "r.json", "--dump", "data=d.bin"});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, ContainsSubstring("mover.cpp:" + std::to_string(mover_line("cb_wait_front"))));
    CHECK(nlohmann::json::parse(user.read("r.json")).at("findings").at(0).at("severity") == "error");

    const std::string dump = user.read("d.bin");
    REQUIRE(dump.size() == 131072);
    std::uint32_t word = 0;
    std::memcpy(&word, &dump.at(4000), sizeof word);
    CHECK(word == 1000);
}

TEST_CASE("run exits 1 if the scenario's own expectation fails", "[cli][run]") {
    CHECK(Movers("[[expect]]\nmetric = 'reads'\nvalue = 64\n").run({"run", "movers.toml"}).status == 0);
    const ProcessResult missed =
        Movers("[[expect]]\nmetric = 'reads'\nvalue = 65\n").run({"run", "movers.toml"});
    CHECK(missed.status == 1);
    CHECK_THAT(missed.err, ContainsSubstring("simulated 64, expected 65"));
}

TEST_CASE("a full disk exits 2, and leaves the old file and nothing else", "[cli][run]") {
    const Movers user;
    user.result({});
    user.write("r.json", "old");
    const auto in_shell = [&](const std::string& line) {
        return run_process(
            {.program = "/bin/sh", .arguments = {"-c", line, program()}, .folder = user.path()});
    };
    const ProcessResult limited = in_shell("ulimit -f 16; exec \"$0\" run movers.toml --json r.json");
    CHECK(limited.status == 2);
    CHECK_THAT(limited.err, ContainsSubstring("r.json"));
    CHECK_THAT(limited.out, ContainsSubstring("Bottleneck"));
    CHECK(user.read("r.json") == "old");
    CHECK(std::distance(std::filesystem::directory_iterator(user.path()), {}) == 2);

    const ProcessResult full = in_shell("exec \"$0\" run movers.toml >/dev/full");
    CHECK(full.status == 2);
    CHECK_THAT(full.err, ContainsSubstring("No space left"));
}

}  // namespace stripesim::test
