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

TEST_CASE("check refuses a folder with a file that it cannot read or a misspelt expectation",
          "[cli][check]") {
    const auto [text, cause] = GENERATE(table<std::string, std::string>({
        {"[[kernels]\n", "other.toml:1: not valid TOML"},
        {std::string("\xFF\xFE[\0[\0", 6), "UTF-16"},
        {"[[expects]]\nmetric = 'reads'\n", "Did you mean 'expect'?"},
        {"chip.preset = 'p150'\n[[exepct]]\n", "Did you mean 'expect'?"},
    }));
    const Movers user(three_expectations);
    user.write("other.toml", text);
    const ProcessResult ran = user.run({"check", "."});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring(cause));
}

TEST_CASE("check passes over an editor's lock, and not over a scenario whose link is broken",
          "[cli][check]") {
    const Movers user(three_expectations);
    std::filesystem::create_symlink("someone.1234", user / ".#movers.toml");
    user.write("._movers.toml", std::string("\0\5\26\7", 4));
    std::filesystem::create_directory(user / "folder.toml");
    CHECK(user.json({"check", "."}).at("passed") == 3);
    std::filesystem::create_symlink("gone", user / "moved.toml");
    CHECK_THAT(user.run({"check", "."}).err, ContainsSubstring("moved.toml: cannot read"));
}

TEST_CASE("check skips, and says so, an expectation whose settings would undo --set", "[cli][check]") {
    const Movers user(three_expectations);
    const ProcessResult ran = user.run({"check", "movers.toml", "--set", "params.movers=2"});
    CHECK_THAT(ran.out, ContainsSubstring("1 of 1 expectation passed") && ContainsSubstring("Skipped: 2"));
    CHECK_THAT(ran.err, ContainsSubstring("its 'with' would undo --set params.movers=2"));

    const auto check =
        nlohmann::json::parse(user.run({"check", "movers.toml", "--set", "movers=3", "--json", "-"}).out);
    CHECK(check.at("expectations").size() == 2);
    CHECK(check.at("skipped").at(0).at("note") == "its 'relative_to' would undo --set movers=3");
}

TEST_CASE("a check in which --set leaves nothing to run does not pass", "[cli][check]") {
    const Movers user("[[expect]]\nwith = { chip.preset = 'p150-140' }\nmetric = 'reads'\nvalue = 64\n");
    const ProcessResult ran = user.run({"check", "movers.toml", "--set", "chip=n150"});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring("would undo --set chip=n150"));
}

TEST_CASE("a figure within its tolerance fails two points from its recorded error, either way",
          "[cli][check]") {
    // 64 reads for 50 is an error of 28%.
    const auto [recorded, status] =
        GENERATE(table<std::string, int>({{"0.259", 1}, {"0.261", 0}, {"0.299", 0}, {"0.301", 1}}));
    const Movers user("[[expect]]\nmetric = 'reads'\nvalue = 50\ntolerance = 0.5\nrecorded_error = " +
                      recorded);
    const ProcessResult ran = user.run({"check", "movers.toml"});
    CHECK(ran.status == status);
    if (status != 0) CHECK_THAT(ran.err, ContainsSubstring("its error is +28.0%, over 2 points from"));
}

TEST_CASE("exact counts do not dilute the mean error", "[cli][check]") {
    const Movers user(std::string(three_expectations) +
                      "[[expect]]\nmetric = 'reads'\nvalue = 80\ntolerance = 0.3\n");
    // 2 / 62 and 16 / 80.
    CHECK_THAT(user.run({"check", "movers.toml"}).out,
               ContainsSubstring(
                   "Over the 2 figures that have a tolerance, the mean error is 11.6% and the worst 20.0%."));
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
