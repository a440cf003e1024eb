#include "sim/support/data_folder.hpp"
#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {
namespace {

/// Checks that the limit is named, and that `relief` raises the rate by at least a fifth. Returns the
/// bottleneck.
nlohmann::json check_limit(const Words& settings, const std::string& kind, const Words& relief) {
    const Movers user;
    const auto limited = user.result(settings);
    const auto& bottleneck = limited.at("bottleneck");
    INFO(bottleneck.at("sentence"));
    CHECK(bottleneck.at("kind") == kind);
    CHECK(user.result(settings + relief).at("gbps") > 1.2 * limited.at("gbps").get<double>());
    return bottleneck;
}

Words two_ports_on_a_row() { return {"movers=6", "banks=[0,4]", "batch=32", "chip.clock_mhz=800"}; }

}  // namespace

TEST_CASE("one endpoint on old firmware is the limit, and the bank's other ports relieve it",
          "[bottleneck]") {
    const auto found =
        check_limit({"chip.firmware='19.2'", "movers=12", "batch=7"}, "endpoint", {"policy=round-robin"});
    CHECK(found.at("where") == "port 0.0 on NoC 0");
    CHECK_THAT(found.at("sentence"), ContainsSubstring("12 cores"));
}

TEST_CASE("a link that two ports share is the limit, and not the endpoints that it backs up",
          "[bottleneck]") {
    const auto found = check_limit(two_ports_on_a_row(), "link", {"policy==bank // 4"});
    // Bank 4's port stands in column 9, where its responses join those of bank 0.
    CHECK(found.at("where") == "link (9,0)->(10,0) on NoC 0");
    CHECK_THAT(found.at("sentence"), ContainsSubstring("ports 0.0 and 4.0, which share row 0"));
}

TEST_CASE("a bank's channels are the limit behind all its ports, and a second bank relieves them",
          "[bottleneck]") {
    const auto found =
        check_limit({"movers=6", "batch=32", "policy=round-robin", "banks=[2]"}, "channel", {"banks=[2,3]"});
    CHECK_THAT(found.at("where"), ContainsSubstring("bank 2"));
}

TEST_CASE("unlinked multicasts wait for their path, and linking relieves them", "[bottleneck]") {
    const auto run = [](const char* setting) {
        const auto file = data_folder() / "scenarios/silicon/tenstorrent/l1_multicast.toml";
        return nlohmann::json::parse(
            run_stripesim({"run", file, "--no-check", "--set", setting, "--json", "-"}).out);
    };
    const auto unlinked = run("linked=false");
    CHECK(unlinked["bottleneck"]["kind"] == "latency");
    CHECK_THAT(unlinked["bottleneck"]["sentence"], ContainsSubstring("reserving their path"));
    const auto linked = run("linked=true");
    CHECK(linked["bottleneck"]["kind"] == "link");
    CHECK(linked["gbps"] > 2 * unlinked["gbps"].get<double>());
}

TEST_CASE("small pages run into the request rate, and larger ones relieve it", "[bottleneck]") {
    const auto found =
        check_limit({"movers=8", "bytes=128", "batch=64"}, "request-rate", {"bytes=512", "batch=16"});
    CHECK(found.at("where") == "port 0.0 on NoC 0");
    CHECK_THAT(found.at("sentence"), ContainsSubstring("128 bytes"));
}

TEST_CASE("a slow loop is limited by issue, and less work in it relieves that", "[bottleneck]") {
    const auto found = check_limit({"movers=1", "work=200", "batch=32"}, "issue", {"work=50"});
    CHECK(found.at("where") == "NCRISC of core (8,0)");
    CHECK_THAT(found.at("sentence"),
               ContainsSubstring("mover.cpp:" + std::to_string(mover_line("riscv_wait"))));
}

TEST_CASE("a barrier after each read is limited by latency, and a batch relieves it", "[bottleneck]") {
    const auto found =
        check_limit({"movers=1", "batch=1", "batches=32"}, "latency", {"batch=8", "batches=4"});
    CHECK_THAT(found.at("sentence"),
               ContainsSubstring("mover.cpp:" + std::to_string(mover_line("noc_async_read_barrier"))));
}

TEST_CASE("a link that carries only one endpoint's data is put down to that endpoint", "[bottleneck]") {
    // These cores stand in the row of port 1.0, so their requests add to the load on its responses' links.
    const auto result = Movers().result(
        {"banks=[1]", "movers=14", "first_core=0", "bytes=1088", "batch=16", "chip.clock_mhz=800"});
    CHECK(result.at("bottleneck").at("kind") == "endpoint");
    CHECK(result.at("bottleneck").at("where") == "port 1.0 on NoC 0");
}

TEST_CASE("RISCs that the NoC pushes back on are not limited by issue", "[bottleneck]") {
    const auto result = Movers().result({"mode=1", "movers=8", "banks=[0,1,2,3]", "batch=64", "batches=1"});
    const auto& time = result.at("riscs").at(0).at("time");
    REQUIRE(time.at("niu") > time.at("write_barrier"));
    CHECK(result.at("bottleneck").at("kind") == "link");
}

TEST_CASE("a writer that loses every merge is held up by a link, however light the link's mean load",
          "[bottleneck]") {
    const std::string column = "cores==column_major(24, 80)";
    const auto result =
        Movers().json(Words{"run", data_folder() / "scenarios/examples/copy.toml"} +
                      sets({"batch=8", "buffers.input.pages=2400", "buffers.output.pages=2400",
                            "chip.clock_mhz=800", "kernels.0." + column, "kernels.1." + column}));
    CHECK(result.at("bottleneck").at("kind") == "link");
}

TEST_CASE("a slow stand-in for compute is the limit, and not the reader that waits for it", "[bottleneck]") {
    const auto result = Movers().json(Words{"run", data_folder() / "tests/sim/cli/data/pipeline.toml"});
    CHECK(result.at("bottleneck").at("kind") == "issue");
    CHECK(result.at("bottleneck").at("where") == "TRISC of core (0,0)");
}

TEST_CASE("a full bank is not the limit if its readers finish before a slower core", "[bottleneck]") {
    const auto result = Movers().result(
        {"movers=4", "batch=16", "kernels.0.bank==i // 3", "kernels.0.runtime_args.5==i // 3 * 150"});
    const auto& riscs = result.at("riscs");
    REQUIRE(riscs.at(3).at("end") > 1.1 * riscs.at(2).at("end").get<double>());
    CHECK(result.at("bottleneck").at("where") == "NCRISC of core (11,0)");
}

}  // namespace stripesim::test
