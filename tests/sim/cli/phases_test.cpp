#include "sim/support/data_folder.hpp"
#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {
namespace {

nlohmann::json run_walkers(const Words& settings) {
    return Movers().json(Words{"run", data_folder() / "tests/sim/cli/data/walkers.toml"} + sets(settings));
}

}  // namespace

TEST_CASE("cores that walk the banks in step are named, and a stagger cures them", "[bottleneck]") {
    const auto in_step = run_walkers({});
    CHECK(in_step.at("camping") == nlohmann::json{{"cores", 16}, {"share", 1.0}, {"bank", nullptr}});
    CHECK_THAT(in_step.at("bottleneck").at("sentence"), ContainsSubstring("walk the banks in step"));
    CHECK_THAT(in_step.at("bottleneck").at("advice"), ContainsSubstring("stagger"));

    const auto staggered = run_walkers({"skew=1"});
    CHECK_FALSE(staggered.contains("camping"));
    CHECK(staggered.at("ns") < 0.8 * in_step.at("ns").get<double>());
}

TEST_CASE("cores that stay on one bank are named with it", "[bottleneck]") {
    const auto result = Movers().result({"movers=6", "batch=16", "banks=[3]"});
    CHECK(result.at("camping").at("bank") == 3);
    CHECK_THAT(result.at("bottleneck").at("sentence"), ContainsSubstring("6 cores camp on bank 3"));
}

TEST_CASE("each phase has its own verdict, and the longest gives the launch's", "[bottleneck]") {
    const auto reading = run_walkers({"skew=1"});
    const double read_cycles = reading.at("cycles");
    const auto result = run_walkers({"skew=1", "work=" + std::to_string(3 * static_cast<int>(read_cycles))});
    const auto& phases = result.at("phases");
    INFO(phases);
    REQUIRE(phases.size() >= 2);
    const auto& last_reads = phases[phases.size() - 2];
    CHECK(last_reads.at("kind") == reading.at("bottleneck").at("kind"));
    CHECK(last_reads.at("load") > 0.85);
    CHECK(phases.front().at("start") == result.at("start"));
    CHECK(phases.back().at("kind") == "issue");
    CHECK(phases.back().at("end") == result.at("start").get<int>() + result.at("cycles").get<int>());
    // To within one of the sixteen slices.
    CHECK(phases.back().at("start").get<double>() == Approx(read_cycles).margin(read_cycles / 4));
    CHECK(result.at("bottleneck").at("kind") == "issue");
}

TEST_CASE("the roofline is the bytes over the pins of all banks", "[bottleneck]") {
    const auto result = run_walkers({});
    const double least_ns = 16 * 8 * 16384 / 512.0;
    CHECK(result.at("roofline").at("roof") == "DRAM");
    CHECK(result.at("roofline").at("ns").get<double>() == Approx(least_ns));
    const double share = least_ns / result.at("ns").get<double>();
    CHECK(result.at("roofline").at("share").get<double>() == Approx(share));
    CHECK(result.at("best_rate").at("share").get<double>() == Approx(share));
}

}  // namespace stripesim::test
