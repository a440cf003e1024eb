#include "sim/study/expectation.hpp"

#include <nlohmann/json.hpp>

#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

Scenario scenario_expecting(const test::ScenarioFolder& folder, const std::string& keys) {
    return folder.load(test::ScenarioFolder::with_kernel(
        "[[expect]]\n" + keys +
        "\n[params]\nreaders = 4\nreads = 1\nlinks = 3\n[buffers.src]\npage_size = 64\npages = '=readers'"));
}

}  // namespace

TEST_CASE("an expectation's figures see the params and buffers of its own run", "[expect]") {
    const test::ScenarioFolder folder;
    const auto expectations = list_expectations(scenario_expecting(
        folder,
        "with = { readers = 2, chip.firmware = '19.10' }\nmetric = 'gbps'\nvalue = '=src.size * readers'\n"
        "tolerance = 0.03\nrelative_to = { readers = 1 }"));
    REQUIRE(expectations.size() == 1);
    CHECK(expectations[0].with == Settings{{"readers", "2"}, {"chip.firmware", "\"19.10\""}});
    CHECK(expectations[0].relative_to == Settings{{"readers", "1"}});
    CHECK(expectations[0].value == 256);
    CHECK(expectations[0].tolerance == 0.03);
    CHECK(expectations[0].where.line == 1);
}

TEST_CASE("a metric is a field of the result or an expression over it", "[expect]") {
    const auto [metric, value] = GENERATE(table<std::string, double>({
        {"gbps", 44.5},
        {"=gbps / readers", 11.125},
        {"reads - params.reads", 9},
        {"links", 3},
        {"riscs[1].end - riscs[1].start", 5},
        {"bottleneck.kind == 'link'", 1},
    }));
    const test::ScenarioFolder folder;
    const Scenario scenario = scenario_expecting(folder, "value = 0\nmetric = \"" + metric + "\"");
    const auto result = nlohmann::json::parse(
        R"({"gbps": 44.5, "reads": 10, "links": [], "riscs": [{"start": 2, "end": 7}], "bottleneck": {"kind": "link"}})");
    CHECK(evaluate_metric(list_expectations(scenario).at(0), scenario, result) == value);
}

TEST_CASE("an expectation that cannot be judged is refused", "[expect]") {
    const auto [keys, message] = GENERATE(table<std::string, std::string>({
        {"metric = 'gbps'", "s.toml:1: expect[0]: a metric needs a 'value'"},
        {"value = 1", "expected a 'metric'"},
        {"metric = 'gbps'\nvalue = 1\ntolerance = '3%'",
         "s.toml:4: expect[0].tolerance: found \"3%\"; expected a fraction"},
        {"metric = 'gbps'\nvalue = nan", "expected a finite number"},
        {"metric = 'gbps'\nvalue = 1\nwith = { reader = 1 }", "s.toml:4: the scenario has no param 'reader'"},
        {"buffer = 'src'\nequals = 'scr'", "unknown buffer 'scr'. Did you mean 'src'?"},
        {"buffer = 'src'\nequals = 'src'\nvalue = 1", "give 'buffer' or 'value', not both"},
    }));
    const test::ScenarioFolder folder;
    CHECK_THROWS_WITH(list_expectations(scenario_expecting(folder, keys)), ContainsSubstring(message));
}

}  // namespace stripesim
