#include "sim/support/system/process.hpp"

#include <csignal>

#include "sim/support/input_error.hpp"
#include "sim/support/system/temp_folder.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {

TEST_CASE("a process gets its arguments as they are", "[process]") {
    const auto result = run_process({*find_program("printf"), {"%s|", "a b", "", "\"q\"", "$HOME;*"}});
    CHECK(result.out == "a b||\"q\"|$HOME;*|");
}

TEST_CASE("a process has its own streams and folder and environment", "[process]") {
    const TempFolder folder;
    folder.write("here.txt", "file ");
    const std::string input(1'000'000, 'x');
    const auto result = run_process({.program = "/bin/sh",
                                     .arguments = {"-c", "cat here.txt -; echo $WORD >&2; exit 3"},
                                     .input = input,
                                     .folder = folder.path(),
                                     .environment = {{"WORD", "hello"}}});
    CHECK(result.status == 3);
    CHECK(result.out == "file " + input);
    CHECK(result.err == "hello\n");
}

TEST_CASE("a process past its time limit is ended", "[process]") {
    const auto result = run_process(
        {.program = *find_program("sleep"), .arguments = {"600"}, .time_limit = std::chrono::seconds(0)});
    CHECK(result.timed_out);
    CHECK(result.signal == SIGKILL);
}

TEST_CASE("a program that is not there is named", "[process]") {
    CHECK_FALSE(find_program("no-such-program"));
    CHECK_THROWS_WITH(run_process({"/no/such/program", {}}), ContainsSubstring("/no/such/program"));
}

}  // namespace stripesim
