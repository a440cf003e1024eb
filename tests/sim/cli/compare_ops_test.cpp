#include "tests/sim/cli/movers.hpp"

namespace stripesim::test {
namespace {

struct OpTime {
    std::string name;
    double ns = 0;
    int rows = 32;
};

/// As much of a result of `exec` as `compare` reads.
nlohmann::json exec_result(const std::vector<OpTime>& ops) {
    auto result =
        nlohmann::json::parse(R"({"format": 1, "chip": {"name": "p150"}, "launches": [], "findings": []})");
    double total = 0;
    for (const OpTime& op : ops) {
        auto launch = nlohmann::json::parse(R"({"bottleneck": {"kind": "link"}, "op": {"file": "model.py",
            "inputs": [{"padded_shape": [], "dtype": "BFLOAT16", "layout": "TILE", "memory": "HOST"}]}})");
        launch["name"] = launch["op"]["name"] = launch["op"]["device_op"] = op.name;
        launch["op"]["line"] = result["launches"].size() + 1;
        launch["op"]["inputs"][0]["shape"] = {op.rows, 32};
        launch["ns"] = op.ns;
        result["launches"].push_back(launch);
        total += op.ns;
    }
    result["ns"] = total;
    return result;
}

struct TwoResults : Movers {
    TwoResults(const std::vector<OpTime>& before, const std::vector<OpTime>& after) {
        write("a.json", exec_result(before).dump());
        write("b.json", exec_result(after).dump());
    }

    ProcessResult compare(const Words& more) const {
        return run(Words{"compare", "a.json", "b.json"} + more);
    }
    int gate() const { return compare({"--fail-over", "5%"}).status; }
};

}  // namespace

TEST_CASE("compare pairs ops across ones that were added, removed or reshaped", "[compare]") {
    const TwoResults user({{"matmul", 100, 32}, {"matmul", 200, 64}, {"relu", 10}, {"add", 40, 32}},
                          {{"pad", 5}, {"matmul", 150, 64}, {"relu", 10}, {"add", 50, 96}});
    const ProcessResult ran = user.compare({"--csv", "-"});
    CHECK(ran.status == 0);
    CHECK(ran.out.substr(ran.out.find('\n') + 1) ==
          "0,,matmul: matmul,32x32,model.py:1,100,,,link,,0\n"
          ",0,pad: pad,32x32,model.py:1,,5,,,link,0\n"
          "1,1,matmul: matmul,64x32,model.py:2,200,150,-0.250000,link,link,0\n"
          "2,2,relu: relu,32x32,model.py:3,10,10,0.000000,link,link,0\n"
          "3,3,add: add,96x32,model.py:4,40,50,0.250000,link,link,0\n");
    CHECK(user.json({"compare", "a.json", "b.json"}).at("change") == Approx(215.0 / 350 - 1));
}

TEST_CASE("compare --fail-over fails on an op or a total that grew by more than the limit", "[compare]") {
    const std::vector<OpTime> before{{"matmul", 1000}, {"relu", 100}};
    CHECK(TwoResults(before, before).gate() == 0);
    CHECK(TwoResults(before, {{"matmul", 1050}, {"relu", 105}}).gate() == 0);
    CHECK(TwoResults(before, {{"matmul", 500}, {"relu", 105.1}}).gate() == 1);
    CHECK(TwoResults(before, {{"matmul", 1000}, {"relu", 100}, {"pad", 55}}).gate() == 0);
    CHECK(TwoResults(before, {{"matmul", 1000}, {"relu", 100}, {"pad", 56}}).gate() == 1);
}

TEST_CASE("compare --fail-over does not take a run that stopped early for a fast one", "[compare]") {
    const TwoResults user({{"matmul", 1000}}, {});
    CHECK(user.gate() == 1);
    nlohmann::json hung = exec_result({{"matmul", 10}});
    hung["findings"].push_back({{"severity", "error"}});
    user.write("b.json", hung.dump());
    CHECK(user.gate() == 1);
}

TEST_CASE("of 2,000 ops, the terminal lists the one that is over the limit", "[compare]") {
    std::vector<OpTime> before(2000, {"matmul", 1000});
    std::vector<OpTime> after(2000, {"matmul", 900});
    before[1500] = {"relu", 10};
    after[1500] = {"relu", 11};
    const ProcessResult ran = TwoResults(before, after).compare({"--fail-over", "5%"});
    CHECK_THAT(ran.out, ContainsSubstring("1500  relu") && ContainsSubstring("+10.0%") &&
                            ContainsSubstring("40 of 2,000 ops"));
}

TEST_CASE("an op's name stays text in a comparison, whose files may be as an editor saved them",
          "[compare]") {
    const std::vector<OpTime> ops{{"=<b>|\x1b[2J", 1}};
    const TwoResults user(ops, ops);
    user.write("a.json", "\xEF\xBB\xBF" + exec_result(ops).dump(2) + "\r\n");
    CHECK_THAT(user.compare({}).out, ContainsSubstring("same") && !ContainsSubstring("\x1b"));
    CHECK_THAT(user.compare({"--csv", "-"}).out, ContainsSubstring(",'=<b>"));
    CHECK_THAT(user.compare({"--report", "-"}).out,
               ContainsSubstring("=&lt;b&gt;") && !ContainsSubstring("=<b>"));
    CHECK_THAT(user.compare({"--markdown", "-"}).out, ContainsSubstring("=\\<b>\\|"));
}

TEST_CASE("compare refuses what it cannot set side by side", "[compare]") {
    const TwoResults user({{"add", 1}}, {{"add", 1}});
    user.write("cut.json", user.read("a.json").substr(0, 50));
    for (const auto& [arguments, message] : std::map<Words, std::string>{
             {{"a.json"}, "takes two results"},
             {{"a.json", "cut.json"}, "cut.json: this is not a file with a whole result"},
             {{"a.json", "none.json"}, "none.json: there is no such file"},
             {{"movers.toml", "--fail-over", "5%"}, "movers.toml: this is not"},
             {{"a.json", "b.json", "--fail-over", "0.05"}, "such as 5%"},
             {{"a.json", "b.json", "--fail-over", "nan%"}, "such as 5%"},
             {{"a.json", "b.json", "--vary", "x=1,2"}, "need a scenario"},
             {{"a.json", "b.json", "--json", "a.json"}, "it is an input"}}) {
        const ProcessResult ran = user.run(Words{"compare"} + arguments);
        CHECK(ran.status == 2);
        CHECK_THAT(ran.err, ContainsSubstring(message));
    }
}

}  // namespace stripesim::test
