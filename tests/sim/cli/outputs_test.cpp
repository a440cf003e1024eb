#include "tests/sim/cli/project.hpp"

namespace stripesim::test {

TEST_CASE("no output replaces a file that the command reads, by any name", "[cli][outputs]") {
    const Project user;
    std::filesystem::create_symlink("wait.h", user / "soft");
    std::filesystem::create_hard_link(user / "data.bin", user / "hard");
    REQUIRE(user.run({"run", "job.toml", "--noc-trace", "trace.json"}).status == 0);
    const auto refuses = [&](const Words& command, const std::string& input) {
        CAPTURE(command, input);
        const std::string before = user.read(input);
        const ProcessResult ran = user.run(command);
        CHECK(ran.status == 2);
        CHECK_THAT(ran.err, ContainsSubstring(input + ": cannot write it: it is an input"));
        CHECK(user.read(input) == before);
    };
    for (const std::string input : {"./job.toml", "src/job.cpp", "wait.h", "chips/card.toml",
                                    "chips/base.toml", "data.bin", "soft", "hard"}) {
        refuses({"run", "job.toml", "--dump", "data=" + input}, input);
        refuses({"check", ".", "--markdown", input}, input);
        refuses({"compare", "job.toml", "--json", input}, input);
        refuses({"tune", "job.toml", "--out", input}, input);
    }
    const std::string base = "chips/base.toml";
    refuses({"replay", "trace.json", "--chip", "chips/card.toml", "--json", base}, base);
    refuses({"init", "src/job.cpp", "--chip", "chips/card.toml", "--force", "--out", base}, base);
    user.write("last.bin", "read only by the last case");
    refuses({"compare", "job.toml", "--vary", "buffers.data.file=data.bin,last.bin", "--json", "last.bin"},
            "last.bin");
}

TEST_CASE("two outputs cannot reach one file through a link or a redirection", "[cli][outputs]") {
    const Project user;
    std::filesystem::create_symlink("new.json", user / "link");
    CHECK_THAT(user.run({"run", "job.toml", "--json", "new.json", "--report", "link"}).err,
               ContainsSubstring("two outputs"));
    user.write("log", "earlier\n");
    CHECK(user.shell(R"("$0" run job.toml --json log >> log)").status == 2);
    CHECK(user.read("log") == "earlier\n");
}

TEST_CASE("an output to a descriptor is added to the log that the shell opened", "[cli][outputs]") {
    const Project user;
    for (const char* line : {R"("$0" run movers.toml --json /dev/stdout >> log)",
                             R"("$0" compare movers.toml --vary batch=1,2 --json /dev/fd/3 3>> log)"}) {
        user.write("log", "earlier\n");
        CHECK(user.shell(line).status == 0);
        const std::string log = user.read("log");
        CHECK(log.starts_with("earlier\n{"));
        CHECK(log.find("\"format\"") == log.rfind("\"format\""));
    }
}

TEST_CASE("a command that gets no result leaves the earlier file", "[cli][outputs]") {
    const Project user;
    user.write("traces/cut.json", "[{");
    user.write("old.json", "old");
    for (const Words& command : {Words{"replay", "traces", "--chip", "p150"},
                                 Words{"check", "job.toml", "--set", "kernels.0.port=9"},
                                 Words{"compare", "movers.toml", "--vary", "policy=8,9", "--shard", "1/2"}}) {
        CAPTURE(command);
        CHECK(user.run(command + Words{"--json", "old.json"}).status == 2);
        CHECK(user.read("old.json") == "old");
    }
}

TEST_CASE("a sweep runs with any standard stream closed", "[cli][outputs]") {
    const Project user;
    for (const char* line : {R"("$0" compare movers.toml --json s.json <&-)",
                             R"("$0" compare movers.toml --json s.json <&- >&- 2>&-)"}) {
        user.write("s.json", "");
        CHECK(user.shell(line).status == 0);
        CHECK(nlohmann::json::parse(user.read("s.json")).at("cases").at(0).at("reads") == 2 * 8 * 4);
    }
}

}  // namespace stripesim::test
