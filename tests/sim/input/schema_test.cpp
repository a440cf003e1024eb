#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "sim/support/data_folder.hpp"
#include "sim/support/document/toml_reader.hpp"
#include "sim/support/files.hpp"
#include "sim/support/system/value_json.hpp"
#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim {
namespace {

using NameSet = std::set<std::string>;

const std::string every_tensix_table = R"(chip.preset = "p150"
    measure.window_cycles = 1
    buffers.b = { page_size = 64, pages = 1 }
    buffers.sharded = { type = "l1", layout = "height_sharded", page_size = 64, pages = 1 }
    cbs = [{ buffer_index = 0, total_size = 2048 },
           { total_size = 2048, format_descriptors = [{ buffer_index = 1 }] }]
    semaphores = [{ id = 0 }]
    kernels = [{ source = "k.cpp", cores = [[0, 0]] }]
    expect = [{ metric = "gbps", value = 0 }])";
const std::string one_gpu_stream = "chip.preset = 'nvidia-h100'\nstreams = [{ address = 0 }]";
const std::string one_gpu_tile =
    "chip.preset = 'nvidia-h100'\ntiles = [{ element_bytes = 2, width = 8, height = 8 }]";

const std::filesystem::path& schema_file() {
    static const auto file = data_folder() / "scenarios/scenario.schema.json";
    return file;
}

const nlohmann::json& schema() {
    static const auto json = nlohmann::json::parse(read_file(schema_file()));
    return json;
}

/// The names that the program says it accepts, when this setting gives it a key or a value that it does not.
NameSet names_accepted_for(const std::string& scenario, const std::string& key, const std::string& value) {
    const test::ScenarioFolder folder;
    folder.write("s.toml", scenario);
    const std::string error =
        test::run_stripesim({"run", "s.toml", "--set", key + "=" + value}, folder.path()).err;
    const std::string_view lead = "Expected ";
    INFO(error);
    REQUIRE(error.find(lead) != error.npos);
    NameSet names;
    std::istringstream words(error.substr(error.find(lead) + lead.size()));
    for (std::string word; words >> word;) {
        if (word != "or") names.insert(word.substr(0, word.find_first_of(",.")));
    }
    return names;
}

/// The names in every `enum` that a value may take.
NameSet choices_of(const nlohmann::json& rule) {
    if (rule.contains("$ref"))
        return choices_of(
            schema().at(nlohmann::json::json_pointer(rule["$ref"].get<std::string>().substr(1))));
    NameSet names = rule.value("enum", NameSet{});
    for (const char* group : {"anyOf", "allOf"}) {
        for (const auto& part : rule.value(group, nlohmann::json::array())) names.merge(choices_of(part));
    }
    return names;
}

/// Validates each document with python3-jsonschema; nothing if that is not installed.
std::optional<ProcessResult> validated(const std::vector<Value>& documents) {
    const auto validator = find_program("jsonschema");
    if (!validator) return std::nullopt;
    const TempFolder folder;
    Command command{*validator, {schema_file()}};
    for (const Value& document : documents) {
        const auto file =
            folder.write(std::to_string(command.arguments.size()) + ".json", json_of(document).dump());
        command.arguments.insert(command.arguments.end(), {"--instance", file});
    }
    return run_process(command);
}

}  // namespace

TEST_CASE("the schema has exactly the keys and choices that the program accepts", "[schema]") {
    const auto [definition, path, scenario] = GENERATE(table<std::string, std::string, std::string>({
        {"", "", "zzzz = 1"},
        {"measure", "measure.", every_tensix_table},
        {"buffer", "buffers.b.", every_tensix_table},
        {"cb", "cbs.0.", every_tensix_table},
        {"cb_format", "cbs.1.format_descriptors.0.", every_tensix_table},
        {"semaphore", "semaphores.0.", every_tensix_table},
        {"kernel", "kernels.0.", every_tensix_table},
        {"bindings", "kernels.0.bindings.", every_tensix_table},
        {"expect", "expect.0.", every_tensix_table},
        {"capture", "capture.", "chip.preset = 'p150'\ncapture.format = 1"},
        {"stream", "streams.0.", one_gpu_stream},
        {"tile", "tiles.0.", one_gpu_tile},
    }));
    const auto& rules =
        (definition.empty() ? schema() : schema().at("definitions").at(definition)).at("properties");
    NameSet keys;
    for (auto rule = rules.begin(); rule != rules.end(); ++rule) {
        INFO(path + rule.key());
        keys.insert(rule.key());
        const std::string key = (rule.key() == "orientation" ? "buffers.sharded." : path) + rule.key();
        // A capture's values are read only once its files have been, so capture_test.cpp has those.
        if (!choices_of(*rule).empty() && definition != "capture")
            CHECK(choices_of(*rule) == names_accepted_for(scenario, key, "zzzz"));
    }
    CHECK(keys == names_accepted_for(scenario, path + "zzzz", "1"));
}

TEST_CASE("the schema's chip keys are keys of the presets", "[schema]") {
    NameSet accepted = names_accepted_for(every_tensix_table, "chip.zzzz", "1");
    accepted.merge(names_accepted_for(one_gpu_stream, "chip.zzzz", "1"));
    const auto& rules = schema().at("definitions").at("chip").at("properties");
    for (auto rule = rules.begin(); rule != rules.end(); ++rule) CHECK(accepted.contains(rule.key()));
}

TEST_CASE("the schema passes every shipped scenario and fails a wrong type", "[schema]") {
    std::vector<Value> scenarios;
    for (const auto& file : files_under(data_folder() / "scenarios", ".toml")) {
        if (Value root = read_toml_file(file); root.find("chip")) scenarios.push_back(std::move(root));
    }
    const auto shipped = validated(scenarios);
    if (!shipped) return test::skip_for_want_of("python3-jsonschema");
    INFO(shipped->err);
    CHECK(shipped->status == 0);
    const auto wrong = validated({*parse_toml_value("{ chip.preset = 'p150', buffers.b.pages = 'many' }")});
    CHECK_THAT(wrong->err, ContainsSubstring("'many'"));
}

}  // namespace stripesim
