#include "sim/support/data_folder.hpp"
#include "tests/sim/cli/project.hpp"

namespace stripesim::test {
namespace {

Words six_cases() { return {"compare", "movers.toml", "--vary", "batch=1,2,8", "--vary", "banks=[0],[0,1]"}; }

Words case_names(const nlohmann::json& sweep) {
    Words names;
    for (const auto& entry : sweep.at("cases")) names.push_back(entry.at("name"));
    return names;
}

}  // namespace

TEST_CASE("compare ranks the port policies as silicon did", "[cli][compare][suite]") {
    const auto sweep = Movers().json({"compare", data_folder() / "scenarios/striping/port_policies.toml",
                                      "--vary", "policy=0,by-bank,round-robin"});
    CHECK(case_names(sweep) == Words{"policy=round-robin", "policy=by-bank", "policy=0"});
    const auto gbps = [&](std::size_t rank) { return sweep.at("cases").at(rank).at("gbps").get<double>(); };
    CHECK(sweep.at("cases").at(0).at("speed_up") == Approx(gbps(0) / gbps(2)));
    // Port 0 of banks b and b + 4 lie on one row.
    CHECK(sweep.at("cases").at(2).at("shared_rows") == 4);
}

TEST_CASE("each case of a sweep has the result of a run with its settings", "[cli][compare]") {
    const Movers user;
    const auto sweep = user.json(six_cases() + Words{"--metric", "reads / batch"});
    REQUIRE(sweep.at("cases").size() == 6);
    for (const auto& entry : sweep.at("cases")) {
        CHECK(entry.at("cycles") == user.result(entry.at("settings")).at("cycles"));
        CHECK(entry.at("readings").at(0).at("value") == 8);
    }
    CHECK(case_names(sweep).front() == "batch=8 banks=[0,1]");
}

TEST_CASE("option --rank time puts the case with least to do first", "[cli][compare]") {
    const Movers user;
    const Words sweep{"compare", "movers.toml", "--vary", "batch=8,1"};
    CHECK(case_names(user.json(sweep)).front() == "batch=8");
    CHECK(case_names(user.json(sweep + Words{"--rank", "time"})).front() == "batch=1");
}

TEST_CASE("a sweep survives a hang and a bad value, and ranks neither", "[cli][compare]") {
    const Movers user;
    CHECK(user.run({"compare", "movers.toml", "--vary", "mode=2,0"}).status == 1);
    const ProcessResult ran = user.run(
        {"compare", "movers.toml", "--vary", "policy=gredy,0", "--vary", "mode=2,0", "--json", "s.json"});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring("case policy=gredy mode=2: ") && ContainsSubstring("greedy"));
    CHECK_THAT(ran.out + user.read("s.json"), !ContainsSubstring("GPU"));
    const auto cases = nlohmann::json::parse(user.read("s.json")).at("cases");
    CHECK(cases.at(0).at("name") == "policy=0 mode=0");
    CHECK(std::ranges::count_if(cases, [](const auto& entry) { return entry.contains("rank"); }) == 1);
}

TEST_CASE("a sweep sharded by GNU parallel, merged, equals the sweep run whole", "[cli][compare][suite]") {
    const auto parallel = find_program("parallel");
    if (!parallel) return skip_for_want_of("parallel");
    const Movers user;
    const Words shard =
        Words{"--quote", program()} + six_cases() + Words{"--shard", "{}/4", "--json", "part{}.json"};
    REQUIRE(run_process({.program = *parallel,
                         .arguments = shard + Words{":::", "1", "2", "3", "4"},
                         .folder = user.path()})
                .status == 0);
    CHECK(nlohmann::json::parse(user.read("part1.json")).at("cases").size() == 2);

    const Words merge{"compare", "part3.json", "part1.json", "part4.json", "part2.json"};
    CHECK(user.run(merge).out == user.run(six_cases()).out);
    for (const char* output : {"--json", "--csv", "--markdown", "--report"}) {
        const std::string whole = user.run(six_cases() + Words{output, "-"}).out;
        CHECK_THAT(whole, ContainsSubstring("batch=8"));
        CHECK(user.run(merge + Words{output, "-"}).out == whole);
    }
    CHECK_THAT(user.run({"compare", "part1.json", "part2.json"}).out,
               ContainsSubstring("4 of the sweep's 6 cases"));
}

TEST_CASE("option --resume keeps finished cases until their inputs change", "[cli][compare]") {
    const Movers user;
    const Words sweep = six_cases() + Words{"--json", "s.json", "--resume"};
    REQUIRE(user.run(sweep + Words{"--shard", "1/6"}).status == 0);
    auto saved = nlohmann::json::parse(user.read("s.json"));
    saved["cases"][0]["gbps"] = 12345;
    user.write("s.json", saved.dump());

    CHECK_THAT(user.run(sweep).out, ContainsSubstring("12345"));
    CHECK(nlohmann::json::parse(user.read("s.json")).at("cases").size() == 6);
    user.write("movers.toml", user.read("movers.toml") + "start_delay = 5\n");
    CHECK_THAT(user.run(sweep).out, !ContainsSubstring("12345") && ContainsSubstring("batch=8"));
}

TEST_CASE("option --resume with other values keeps the finished cases, or refuses", "[cli][compare]") {
    const Movers user;
    const auto resume = [&](const Words& more) {
        return user.run(Words{"compare", "movers.toml", "--json", "s.json", "--resume"} + more);
    };
    const auto saved_names = [&] { return case_names(nlohmann::json::parse(user.read("s.json"))); };
    REQUIRE(resume({"--vary", "batch=1,2"}).status == 0);
    REQUIRE(resume({"--vary", "batch=8"}).status == 0);
    CHECK(saved_names() == Words{"batch=8", "batch=2", "batch=1"});
    REQUIRE(resume({"--vary", "batch=1,4"}).status == 0);
    CHECK(saved_names() == Words{"batch=8", "batch=4", "batch=2", "batch=1"});

    const std::string saved = user.read("s.json");
    CHECK_THAT(resume({"--vary", "batch=3", "--metric", "reads"}).err, ContainsSubstring("other --metric"));
    user.write("movers.toml", user.read("movers.toml") + "start_delay = 5\n");
    CHECK_THAT(resume({"--vary", "batch=3"}).err, ContainsSubstring("would lose the finished case"));
    CHECK(user.read("s.json") == saved);
}

TEST_CASE("shards that were resumed with other values merge with each case once", "[cli][compare]") {
    const Movers user;
    for (const char* values : {"batch=1,2", "batch=4,1,8"}) {
        for (const std::string shard : {"1", "2"}) {
            REQUIRE(user.run({"compare", "movers.toml", "--vary", values, "--shard", shard + "/2", "--json",
                              shard + ".json", "--resume"})
                        .status == 0);
        }
    }
    CHECK(case_names(user.json({"compare", "1.json", "2.json"})) ==
          Words{"batch=8", "batch=4", "batch=2", "batch=1"});
}

TEST_CASE("shards merge from any folder, and only if their inputs were the same", "[cli][compare]") {
    const Project here;
    const Project there;
    const auto shard = [&](const Project& user, const std::string& number) {
        const Words sweep{"compare", "job.toml", "--vary", "reads=1,2", "--shard", number + "/2"};
        here.write("part" + number + ".json", user.json(sweep).dump());
    };
    const Words merge{"compare", "part1.json", "part2.json"};
    shard(here, "1");
    shard(there, "2");
    CHECK(case_names(here.json(merge)) == Words{"reads=2", "reads=1"});

    there.write("wait.h", "#define WAIT 101\n");
    shard(there, "2");
    const ProcessResult ran = here.run(merge);
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring("part1 and part2") && ContainsSubstring("wait.h was not the same"));

    SECTION("a file that does not list its inputs is taken on trust") {
        auto unlisted = nlohmann::json::parse(here.read("part1.json"));
        unlisted.erase("inputs");
        here.write("part1.json", unlisted.dump());
        CHECK(here.json(merge).at("cases").size() == 2);
    }
}

TEST_CASE("compare takes the results of runs, and refuses a damaged one by name", "[cli][compare]") {
    const Movers user;
    user.write("before.out", user.result({"batch=1"}).dump());
    user.write("after.json", user.result({"batch=8"}).dump());
    CHECK(case_names(user.json({"compare", "before.out", "after.json"})) == Words{"after", "before"});
    user.write("cut.json", user.read("after.json").substr(0, 500));
    const ProcessResult ran = user.run({"compare", "before.out", "cut.json"});
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring("cut.json"));
}

TEST_CASE("a mistake that spoils every case leaves earlier results as they were", "[cli][compare]") {
    const Movers user;
    user.write("s.json", "old");
    CHECK(user.run(six_cases() + Words{"--set", "policy=9", "--json", "s.json"}).status == 2);
    CHECK(user.read("s.json") == "old");
}

TEST_CASE("a sweep past the limit is refused before anything runs", "[cli][compare]") {
    Words arguments{"compare", "movers.toml"};
    for (const char* key : {"movers", "batch", "batches", "work", "first_core"}) {
        arguments = arguments + Words{"--vary", key + std::string("=1,2,3,4,5,6,7,8,9,10")};
    }
    const ProcessResult ran = Movers().run(arguments);
    CHECK(ran.status == 2);
    CHECK_THAT(ran.err, ContainsSubstring("100,000 cases, and the limit is 10,000"));
}

}  // namespace stripesim::test
