#include <csignal>
#include <fstream>
#include <thread>

#include "sim/support/system/temp_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {
namespace {

/// A process that has ended may linger as a zombie, which has no command line.
bool ends_soon(int process) {
    for (int wait = 0; wait < 2000; ++wait) {
        if (std::ifstream("/proc/" + std::to_string(process) + "/cmdline").peek() == EOF) return true;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return false;
}

}  // namespace

TEST_CASE("an interrupt in a compile leaves no compiler and no temporary folder", "[compile]") {
    using Words = std::vector<std::string>;
    const Words arguments =
        GENERATE(Words{"run", "k.toml"}, Words{"compare", "k.toml", "--vary", "cores=1,2", "-j", "1"});
    const int signal = GENERATE(SIGINT, SIGTERM);
    const TempFolder user;
    user.write("k.cpp", "void kernel_main() {}");
    REQUIRE(run_stripesim({"init", "k.cpp"}, user.path()).status == 0);
    const TempFolder temporary;
    // Like GCC, it leaves the work to a child of its own.
    const auto compiler = user.write("g++", R"script(#!/bin/sh
        case $1 in -print*) echo /lib; exit ;; esac
        sleep 60 &
        echo $! > "$(dirname "$0")/child"
        wait)script");
    std::filesystem::permissions(compiler, std::filesystem::perms::owner_all);
    Process process({.program = program(),
                     .arguments = arguments,
                     .folder = user.path(),
                     .environment = {{"STRIPESIM_KERNEL_COMPILER", compiler}, {"TMPDIR", temporary.path()}}});
    int child = 0;
    while (!(std::ifstream(user / "child") >> child)) {
        if (process.poll()) FAIL("it ended before it ran the compiler");
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    kill(process.id(), signal);
    const int status = process.wait().status;
    CHECK((status == 128 + signal || status == 130));
    CHECK(ends_soon(child));
    CHECK(std::filesystem::is_empty(temporary.path()));
}

}  // namespace stripesim::test
