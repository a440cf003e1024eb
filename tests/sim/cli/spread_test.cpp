#include "tests/sim/cli/project.hpp"

namespace stripesim::test {

TEST_CASE("run --spread gives a range that holds the run, and is the same each time", "[cli][spread]") {
    const Movers user;
    const Words command{"run",   "movers.toml", "--spread", "--set", "chip.preset=n150",
                        "--set", "banks=[0,1]"};
    const auto result = user.json(command);
    const auto& spread = result.at("spread");
    CHECK(spread.at("runs") == 5);
    CHECK(spread.at("ns").at(0) <= result.at("ns"));
    CHECK(spread.at("ns").at(1) >= result.at("ns"));
    CHECK(spread.at("ns").at(0) < spread.at("ns").at(1));
    CHECK(user.json(command).at("spread") == spread);
    CHECK_FALSE(user.result({}).contains("spread"));
}

TEST_CASE("compare calls a tie what a change of start times outweighs, and no more", "[cli][spread]") {
    const Project user;
    const Words sweep{"compare", "job.toml",        "--rank",
                      "time",    "--set",           "kernels.0.cores=[[0,0],[0,1]]",
                      "--vary",  "variant=0,2,5000"};
    const auto ranks = [&](const Words& more) {
        std::vector<std::pair<int, bool>> found;
        const auto result = user.json(sweep + more);
        for (const auto& entry : result.at("cases"))
            found.emplace_back(entry.at("rank"), entry.contains("spread"));
        return found;
    };
    using Ranks = std::vector<std::pair<int, bool>>;
    CHECK(ranks({}) == Ranks{{1, true}, {1, true}, {3, false}});
    CHECK(ranks({"--spread"}) == Ranks{{1, true}, {1, true}, {3, true}});
    CHECK(ranks({"--no-spread"}) == Ranks{{1, false}, {2, false}, {3, false}});
    CHECK_THAT(user.run(sweep).out, ContainsSubstring("The first 2 cases tie"));
}

TEST_CASE("tune tells a gain from a tie", "[cli][spread]") {
    const Project user;
    const auto [given, ties] = GENERATE(std::pair("variant=2", true), std::pair("variant=5000", false));
    const auto tuning = user.json({"tune", "job.toml", "--budget", "2", "--set",
                                   "kernels.0.cores=[[0,0],[0,1]]", "--set", given, "--vary", "variant=0"});
    CHECK(tuning.at("speed_up") > 1);
    CHECK(tuning.at("ties_with_given") == ties);
}

}  // namespace stripesim::test
