#include <csignal>
#include <thread>

#include "sim/support/data_folder.hpp"
#include "sim/support/files.hpp"
#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {
namespace {

/// Six readers that all start on port 0 of bank 0.
const Words crowded_movers = Words{"movers.toml"} + sets({"movers=6", "batches=2"});

/// Only banks and ports, unless a later flag says otherwise.
const Words ports_in_place{"--ports", "--no-knobs", "--no-cores", "--no-noc"};

nlohmann::json tuned(const Movers& user, const Words& more) {
    return user.json(Words{"tune", "--out", "best.toml"} + crowded_movers + ports_in_place + more);
}

nlohmann::json best_run(const Movers& user) { return user.json({"run", "best.toml"}); }

}  // namespace

TEST_CASE("tune beats Foundry's greedy rule on Foundry's 16 readers by a tenth", "[cli][tune]") {
    const auto result = Movers().json(
        Words{"tune", data_folder() / "scenarios/striping/sixteen_readers.toml", "--budget", "56"} +
        ports_in_place + sets({"measure.warmup_cycles=5000", "measure.window_cycles=15000"}));
    const double best = result["best"]["gbps"];
    CHECK(result["simulations"] == 56);
    CHECK(best >= 1.1 * result["given"]["gbps"].get<double>());
    CHECK(best > result["built_in"]["gbps"]);
    CHECK(result["bound"]["gbps"] == 8 * 2 * 32);
    CHECK(best < result["bound"]["gbps"]);
}

TEST_CASE("by default tune keeps tt-metal's ports, and lists a port table's gain apart", "[cli][tune]") {
    const Movers user;
    // On old firmware one endpoint passes 45.4 GB/s, and only a table gives NoC 0 the bank's other two.
    const auto result = user.json(
        Words{"tune", "--out", "best.toml", "--budget", "16", "--no-noc", "--no-spread"} + crowded_movers +
        sets({"policy=tt-metal", "chip.firmware='19.2'", "buffers.data.layout=bank", "buffers.data.bank=0",
              "bytes=2048", "batch=8"}));
    CHECK(result["best"]["needs_port_table"] == false);
    CHECK(result["best"]["gbps"] < 45.4);
    const auto rerun = best_run(user);
    for (const auto& risc : rerun["riscs"]) CHECK(risc["ports"][0] == 2);
    CHECK(result["with_ports"]["gbps"] > 1.1 * result["best"]["gbps"].get<double>());
    CHECK(result["with_ports"]["changes"].back()["kind"] == "port-table");
}

TEST_CASE("the baseline has readers next to their banks, and their shards go with them", "[cli][tune]") {
    const Movers user;
    const auto result =
        user.json({"tune", data_folder() / "scenarios/examples/dram_sharded_reader.toml", "--set", "blocks=4",
                   "--budget", "2", "--no-spread", "--out", "best.toml"});
    // tt-metal's ports for NoC 0 are on rows 11, 2, 9 and 5 of column 0, and 11, 3, 8 and 6 of column 9.
    const auto& settings = result["next_to_banks"]["settings"];
    CHECK(settings["kernels.0.cores"] == "[[0, 9], [0, 0], [0, 7], [0, 3], [7, 9], [7, 1], [7, 6], [7, 4]]");
    CHECK(settings["buffers.received.cores"] == settings["kernels.0.cores"]);
    CHECK(result["built_in"]["gbps"] == result["next_to_banks"]["gbps"]);
    CHECK(best_run(user)["expectations"][0]["passed"] == true);
}

TEST_CASE("tune finds each kind of knob by what it does, and says what to change", "[cli][tune]") {
    const auto [kind, file, settings] = GENERATE(table<std::string, std::string, Words>({
        {"stagger", "tests/sim/cli/data/walkers.toml", {}},
        {"bank-order", "scenarios/striping/column_walk.toml", {"rows=128", "cores=8", "batch=8"}},
        {"in-flight",
         "scenarios/examples/copy.toml",
         {"cores=1", "buffers.input.pages=33", "buffers.output.pages=33"}},
        {"page-size", "scenarios/examples/copy.toml", {"cores=2", "batch=1"}},
        {"cb-depth",
         "tests/sim/cli/data/pipeline.toml",
         {"kernels.1.runtime_args=[8, 600, 1, 0, [0, 8, 1]]"}},
    }));
    const Movers user;
    const auto result = user.json(Words{"tune", data_folder() / file, "--budget", "14", "--no-cores",
                                        "--no-noc", "--no-spread", "--out", "best.toml"} +
                                  sets(settings));
    const auto& changes = result["best"]["changes"];
    INFO(changes);
    REQUIRE_FALSE(changes.empty());
    CHECK(changes[0]["kind"] == kind);
    CHECK(changes[0]["speed_up"] > 1.1);
    double together = 1;
    for (const auto& change : changes) together *= change["speed_up"].get<double>();
    CHECK(together == Approx(result["speed_up"].get<double>()));
    CHECK(best_run(user)["cycles"] == result["best"]["cycles"]);
}

TEST_CASE("tune does not gain by leaving out work", "[cli][tune]") {
    const Movers user;
    std::string scenario = read_file(data_folder() / "tests/sim/cli/data/walkers.toml");
    scenario.replace(scenario.find("work = 0"), 8, "work = 9000");
    user.write("walkers.toml", scenario);
    user.write("walker.cpp", read_file(data_folder() / "tests/sim/cli/data/walker.cpp"));
    const auto result =
        user.json({"tune", "walkers.toml", "--budget", "12", "--no-spread", "--no-cores", "--no-noc"});
    CHECK(result["best"]["settings"].contains("params.skew"));
    CHECK_FALSE(result["best"]["settings"].contains("params.work"));
}

TEST_CASE("a small space of layouts is searched in full", "[cli][tune]") {
    const Words one_reader = sets({"movers=1", "buffers.data.layout=bank", "buffers.data.bank=0"});
    const auto result = tuned(Movers(), one_reader + Words{"--no-spread"});
    CHECK(result["every_layout_tried"] == true);
    CHECK(result["simulations"] <= 1 + 3 + 3);
}

TEST_CASE("the tuned scenario reproduces the result from another folder, and matches the host table",
          "[cli][tune]") {
    const Movers user(
        "[[expect]]\nmetric = 'gbps'\nvalue = 1\nwith = { policy = 1 }\n[[expect]]\nbuffer = 'data'\nequals "
        "= 'data'\n");
    const auto result = tuned(user, {"--budget", "8"});
    CHECK(result["speed_up"] > 2);

    const TempFolder elsewhere;
    elsewhere.write("moved.toml", user.read("best.toml"));
    const auto rerun =
        nlohmann::json::parse(run_stripesim({"run", "moved.toml", "--json", "-"}, elsewhere.path()).out);
    CHECK(rerun["cycles"] == result["best"]["cycles"]);
    CHECK(run_stripesim({"check", "moved.toml"}, elsewhere.path()).status == 0);

    // Logical (8, 0) is translated (11, 2), and bank b's ports are at (17 + b / 4, 12 + 3 (b mod 4) + port).
    const int bank = rerun["riscs"][0]["bank"];
    const int port = rerun["riscs"][0]["ports"][static_cast<std::size_t>(bank)];
    CHECK_THAT(result["host_table"], ContainsSubstring("{{11,  2}, 0,  " + std::to_string(bank) + ", {" +
                                                       std::to_string(17 + bank / 4) + ", " +
                                                       std::to_string(12 + 3 * (bank % 4) + port) + "}}"));
}

TEST_CASE("tune leaves data that is not replicated in its bank, and is no worse than any policy",
          "[cli][tune]") {
    const Movers user;
    const Words one_bank = sets({"buffers.data.layout=bank", "buffers.data.bank=0"});
    const auto result = tuned(user, one_bank + Words{"--budget", "16"});
    CHECK_THAT(result["notes"][0], ContainsSubstring("not replicated"));
    CHECK(result["bound"]["gbps"].get<double>() == Approx(64));
    const auto rerun = best_run(user);
    for (const auto& risc : rerun["riscs"]) CHECK(risc["bank"] == 0);
    const auto policies =
        user.json(Words{"compare", "--vary", "policy=1,2,round-robin,greedy,nearest,farthest"} +
                  crowded_movers + one_bank);
    for (const auto& policy : policies["cases"]) CHECK(policy["gbps"] <= result["best"]["gbps"]);
}

TEST_CASE("the same seed gives the same placement with any number of workers", "[cli][tune]") {
    const Movers user;
    const Words search =
        sets({"movers=3", "buffers.data.layout=interleaved"}) + Words{"--cores", "--noc", "--budget", "16"};
    const auto first = tuned(user, search + Words{"--seed", "7", "-j", "1"});
    CHECK(first == tuned(user, search + Words{"--seed", "7", "-j", "3"}));
    CHECK(first["best"]["settings"] != tuned(user, search + Words{"--seed", "8"})["best"]["settings"]);
}

TEST_CASE("tune leaves alone the cores and NoCs that it is told to", "[cli][tune]") {
    const Movers user;
    // One small read at a time waits for its round trip, which is shortest in a row of its port.
    const Words waiting = sets({"movers=1", "bytes=64", "batch=1", "batches=8", "first_core=0",
                                "buffers.data.layout=bank", "buffers.data.bank=0"});
    const double in_place = tuned(user, waiting)["best"]["gbps"];
    CHECK(best_run(user)["riscs"][0]["core"] == nlohmann::json{0, 0});
    CHECK(tuned(user, waiting + Words{"--cores", "--budget", "16"})["best"]["gbps"] > in_place);
    CHECK(best_run(user)["riscs"][0]["core"][1] == 9);

    CHECK(tuned(user, waiting + Words{"--vary", "batch=2,8,4"})["best"]["settings"]["batch"] == "8");
    CHECK(best_run(user)["reads"] == 64);

    // At this clock links are the limit. NoC 0 has three from the bank, and the fourth reader needs NoC 1.
    const Words link_bound = sets({"chip=n150", "first_core=0", "movers=4", "chip.clock_mhz=100", "batch=32",
                                   "batches=1", "buffers.data.layout=bank", "buffers.data.bank=0"}) +
                             Words{"--budget", "16"};
    CHECK(tuned(user, link_bound + Words{"--noc"})["best"]["gbps"] >
          1.2 * tuned(user, link_bound)["best"]["gbps"].get<double>());
}

TEST_CASE("even without the checker, tune gives the NoCs no endpoint in common", "[cli][tune]") {
    const Movers user;
    // Links are the limit, so sharing the bank's three endpoints between the NoCs would be faster.
    const Words link_bound = sets({"chip.clock_mhz=200", "batch=16", "batches=1", "buffers.data.layout=bank",
                                   "buffers.data.bank=0", "kernels.0.noc==i % 2", "policy=tt-metal"});
    CHECK(tuned(user, link_bound + Words{"--noc", "--no-check", "--budget", "16"})["speed_up"] > 1.2);
    CHECK(best_run(user)["findings"].empty());
}

TEST_CASE("the host table mirrors Wormhole's endpoints for NoC 1", "[cli][tune]") {
    const auto result = tuned(Movers(), sets({"chip=n150", "movers=1", "first_core=0", "kernels.0.noc=1"}) +
                                            Words{"--budget", "1"});
    CHECK_THAT(result["host_table"], ContainsSubstring("{{18, 18}, 1,  0, { 9, 11}}"));
}

TEST_CASE("cores stay where they are if their work depends on their place", "[cli][tune]") {
    const auto result = tuned(Movers(), sets({"work==x"}) + Words{"--cores", "--budget", "2"});
    CHECK_THAT(result["notes"][0], ContainsSubstring("the arguments depend on x and y"));
}

TEST_CASE("an interrupted tune keeps its best", "[cli][tune]") {
    const Movers user;
    Process process(
        {.program = program(),
         .arguments = Words{"tune", "--out", "best.toml", "--budget", "2m", "--json", "-"} + crowded_movers,
         .folder = user.path()});
    while (!user.has("best.toml") || user.read("best.toml").find("=policy") != std::string::npos) {
        REQUIRE_FALSE(process.poll());
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    kill(process.id(), SIGINT);
    const ProcessResult ran = process.wait();
    CHECK(ran.status == 130);
    const auto result = nlohmann::json::parse(ran.out);
    CHECK(result["speed_up"] > 1);
    CHECK(best_run(user)["cycles"] == result["best"]["cycles"]);
}

TEST_CASE("tune refuses what it cannot improve on, and writes nothing", "[cli][tune]") {
    const auto [arguments, status, message] = GENERATE(table<Words, int, std::string>({
        {{"--budget", "soon"}, 2, "a time such as 90s"},
        {{"--vary", "bacth=1,2"}, 2, "Did you mean 'batch'?"},
        {{"--set", "policy=3"}, 2, "has no port 3"},
        {{"--set", "cbs.0.total_size=2 MiB"}, 1, "Only a scenario that runs cleanly"},
    }));
    const Movers user;
    const ProcessResult ran = user.run(Words{"tune", "movers.toml", "--out", "best.toml"} + arguments);
    CHECK(ran.status == status);
    CHECK_THAT(ran.err, ContainsSubstring(message));
    CHECK_FALSE(user.has("best.toml"));
}

}  // namespace stripesim::test
