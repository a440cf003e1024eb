#include <csignal>
#include <fstream>
#include <thread>

#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {
namespace {

/// A sweep whose first case has ended and been saved, and whose second would take minutes.
class StalledSweep {
public:
    StalledSweep()
        : process({.program = program(),
                   .arguments = {"compare", "movers.toml", "--set", "movers=1", "--vary",
                                 "batches=1,200000,2", "-j", "1", "--json", "s.json"},
                   .folder = user.path(),
                   .time_limit = std::chrono::seconds(120)}) {
        const std::string id = std::to_string(process.id());
        const auto children = std::filesystem::path("/proc") / id / "task" / id / "children";
        while (!user.has("s.json") || !(std::ifstream(children) >> worker)) {
            if (process.poll()) throw std::runtime_error("the sweep ended too soon");
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
    }

    nlohmann::json cases() const { return nlohmann::json::parse(user.read("s.json")).at("cases"); }

    Movers user;
    Process process;
    int worker = 0;
};

}  // namespace

TEST_CASE("Ctrl-C stops the workers and keeps the finished cases", "[cli][compare]") {
    StalledSweep sweep;
    kill(sweep.process.id(), SIGINT);
    const ProcessResult ran = sweep.process.wait();
    CHECK(ran.status == 130);
    CHECK_THAT(ran.out, ContainsSubstring("1 of the sweep's 3 cases"));
    CHECK_THAT(ran.err, ContainsSubstring("--resume"));
    CHECK(sweep.cases().size() == 1);
    CHECK(!std::filesystem::exists("/proc/" + std::to_string(sweep.worker)));
}

TEST_CASE("a killed worker fails its own case and no other", "[cli][compare]") {
    StalledSweep sweep;
    kill(sweep.worker, SIGKILL);
    const ProcessResult ran = sweep.process.wait();
    CHECK(ran.status == 1);
    CHECK_THAT(ran.err, ContainsSubstring("case batches=200000: its worker process was ended by signal 9"));
    CHECK(sweep.cases().at(1).at("rank") == 2);
    CHECK(!sweep.cases().at(2).contains("gbps"));
}

}  // namespace stripesim::test
