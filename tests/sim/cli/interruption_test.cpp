#include <csignal>
#include <fstream>
#include <functional>
#include <thread>

#include "tests/sim/cli/project.hpp"

namespace stripesim::test {
namespace {

void wait_until(Process& process, const std::function<bool()>& condition) {
    while (!condition()) {
        if (process.poll()) throw std::runtime_error("the command ended too soon");
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

/// 0 if it has none.
int worker_of(const Process& process) {
    const std::string id = std::to_string(process.id());
    int worker = 0;
    std::ifstream(std::filesystem::path("/proc") / id / "task" / id / "children") >> worker;
    return worker;
}

Process start_in(const Movers& user, const Words& arguments) {
    return Process({.program = program(),
                    .arguments = arguments + Words{"-j", "1", "--json", "s.json"},
                    .folder = user.path(),
                    .time_limit = std::chrono::seconds(300)});
}

/// A sweep whose first case has ended and been saved, and whose second would take minutes.
class StalledSweep {
public:
    explicit StalledSweep(const Words& arguments = {"compare", "movers.toml", "--set", "movers=1", "--vary",
                                                    "batches=1,200000,2"})
        : process(start_in(user, arguments)) {
        wait_until(process, [&] { return user.has("s.json") && (worker = worker_of(process)) != 0; });
    }

    nlohmann::json cases() const { return nlohmann::json::parse(user.read("s.json")).at("cases"); }

    Project user;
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

TEST_CASE("Ctrl-C before the first case ends leaves the earlier file", "[cli][compare]") {
    const Movers user("[[expect]]\nmetric = 'reads'\nvalue = 1\n");
    user.write("s.json", "old");
    for (const char* command : {"compare", "check"}) {
        Process process =
            start_in(user, {command, "movers.toml", "--set", "movers=1", "--set", "batches=200000"});
        wait_until(process, [&] { return worker_of(process) != 0; });
        kill(process.id(), SIGINT);
        CHECK(process.wait().status == 130);
        CHECK(user.read("s.json") == "old");
    }
}

TEST_CASE("a sweep works on the inputs as they were at its start", "[cli][compare]") {
    const Words last_case{"compare", "job.toml", "--vary", "variant=0", "--vary", "reads=2"};
    StalledSweep sweep({"compare", "job.toml", "--vary", "variant=0", "--vary", "reads=1,100000000,2"});
    const Project& user = sweep.user;
    const auto before = user.json(last_case).at("cases").at(0);
    user.write("wait.h", "#define WAIT 9000\n");
    SECTION("with a header saved") {}
    SECTION("with every file saved, and the kernel half written") {
        user.write("src/job.cpp", "void kernel_main() {");
        user.write("chips/base.toml", "extends = 'n150'\n");
        user.write("data.bin", "other");
        user.write("job.toml", "[");
    }
    kill(sweep.worker, SIGKILL);
    CHECK(sweep.process.wait().status == 1);
    const auto after = sweep.cases().at(0);
    CHECK(after.at("name") == "variant=0 reads=2");
    CHECK(after.at("cycles") == before.at("cycles"));
    CHECK(after.at("fingerprint") == before.at("fingerprint"));
}

}  // namespace stripesim::test
