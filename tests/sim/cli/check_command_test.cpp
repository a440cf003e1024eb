#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {
namespace {

constexpr const char* three_expectations = R"(
[[expect]]
metric = "reads"
value = 62
tolerance = 0.05
source = "nearly 2 x 8 x 4"

[[expect]]
with = { movers = 3 }
metric = "bytes_read / movers"
value = 65536

[[expect]]
with = { movers = 3 }
relative_to = { movers = 2 }
metric = "reads"
at_least = 1.5
)";

}  // namespace

TEST_CASE("check prints measured, simulated, error, tolerance and source", "[cli][check]") {
    const ProcessResult ran = Movers(three_expectations).run({"check", "movers.toml"});
    CHECK(ran.status == 0);
    CHECK_THAT(ran.out, ContainsSubstring("62         64  +3.2%         5%  pass    nearly 2 x 8 x 4"));
    CHECK_THAT(ran.out, ContainsSubstring("3 of 3 expectations passed, in 2 runs"));
}

TEST_CASE("check exits 1 when a figure is out of tolerance, and goes on to the rest", "[cli][check]") {
    const Movers user(three_expectations);
    CHECK(user.run({"check", "movers.toml", "--set", "batches=5", "--json", "c.json"}).status == 1);
    const auto verdicts = nlohmann::json::parse(user.read("c.json")).at("expectations");
    CHECK(verdicts.at(0).at("simulated") == 80);
    CHECK(verdicts.at(0).at("passed") == false);
    CHECK(verdicts.at(2).at("passed") == true);
}

TEST_CASE("a figure does not pass on a run whose kernel has an error", "[cli][check]") {
    const Movers user("[[expect]]\nwith = { mode = 2 }\nmetric = 'writes'\nvalue = 0\n");
    const ProcessResult ran = user.run({"check", "movers.toml"});
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, ContainsSubstring("mover.cpp:"));
}

TEST_CASE("check finds the scenarios under a folder, and passes over other TOML", "[cli][check]") {
    const Movers user(three_expectations);
    user.write("deeper/é b.TOML", user.read("movers.toml"));
    user.write("pyproject.toml", "[tool]\nnote = 'we expect nothing'\n");
    CHECK(user.json({"check", "."}).at("passed") == 6);
    std::filesystem::create_directory(user / "empty");
    CHECK_THAT(user.run({"check", "deeper", "empty"}).err, ContainsSubstring("empty: warning"));
}

TEST_CASE("an expectation with a bad setting or metric exits 2", "[cli][check]") {
    for (const char* line : {"with = { policy = 9 }\nmetric = 'reads'", "metric = 'raeds'"}) {
        const ProcessResult ran =
            Movers(std::string("[[expect]]\nvalue = 1\n") + line).run({"check", "movers.toml"});
        CHECK(ran.status == 2);
        CHECK_THAT(ran.err, ContainsSubstring("movers.toml:"));
    }
}

}  // namespace stripesim::test
