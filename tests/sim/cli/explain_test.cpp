#include "sim/support/data_folder.hpp"
#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {
namespace {

nlohmann::json explained(const Words& settings) {
    return Movers().json(Words{"run", "movers.toml", "--explain"} + sets(settings));
}

double gain_of(const nlohmann::json& result, const std::string& kind) {
    for (const auto& relief : result.at("relief")) {
        if (relief.at("kind") == kind) return relief.at("gain");
    }
    FAIL("no relief of the kind " << kind);
    return 0;
}

}  // namespace

TEST_CASE("relieving the one full resource saves the most time", "[explain]") {
    const auto [kind, settings] = GENERATE(table<std::string, Words>({
        {"endpoint", {"chip.firmware='19.2'", "movers=12", "batch=7"}},
        {"link", {"movers=6", "banks=[0,4]", "batch=32", "batches=2", "chip.clock_mhz=800"}},
        {"channel", {"movers=6", "batch=32", "batches=2", "policy=round-robin", "banks=[2]"}},
        {"request-rate", {"movers=8", "bytes=128", "batch=64"}},
        {"issue", {"movers=1", "work=200", "batch=32"}},
        {"latency", {"movers=1", "batch=1", "batches=32"}},
    }));
    const auto result = explained(settings);
    const auto& relief = result.at("relief");
    INFO(relief);
    CHECK(relief.size() == 10);
    CHECK(relief[0].at("kind") == kind);
    CHECK(relief[0].at("gain") > 0.1);
    CHECK(result.at("bottleneck").at("kind") == kind);
    CHECK(std::is_sorted(relief.begin(), relief.end(),
                         [](const auto& a, const auto& b) { return a.at("gain") > b.at("gain"); }));
    CHECK(gain_of(result, "math") == 0);
}

TEST_CASE("a gain is the share of the time that the same change by --set saves", "[explain]") {
    const Words small_pages{"movers=8", "bytes=128", "batch=64"};
    const auto result = explained(small_pages);
    const double relieved = Movers().result(small_pages + Words{"chip.dram.request_cycles=8.2"}).at("ns");
    CHECK(gain_of(result, "request-rate") == Approx(1 - relieved / result.at("ns").get<double>()));
}

TEST_CASE("deeper CBs let a reader and its consumer overlap, if they fit", "[explain]") {
    const Words run{"run", data_folder() / "tests/sim/cli/data/pipeline.toml", "--explain"};
    const Words one_batch =
        sets({"cbs.0.total_size=8192", "kernels.1.runtime_args=[16, 600, 1, 0, [0, 4, 1]]"});
    const auto result = Movers().json(run + one_batch);
    CHECK(result.at("relief")[0].at("kind") == "cb-depth");
    CHECK(gain_of(result, "cb-depth") > 0.3);

    const auto too_deep = Movers().json(run + sets({"cbs.0.total_size=1 MiB"}));
    CHECK(too_deep.at("relief").size() == 9);
    CHECK(too_deep.at("relief_unknown")[0].at("kind") == "cb-depth");
    CHECK_THAT(too_deep.at("relief_unknown")[0].at("reason"), ContainsSubstring("do not fit"));
}

TEST_CASE("a launch with an error is not explained", "[explain]") {
    const ProcessResult ran = Movers().run({"run", "movers.toml", "--explain", "--set", "mode=2"});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.out, ContainsSubstring("the launch has an error"));
}

}  // namespace stripesim::test
