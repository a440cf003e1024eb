#include "sim/study/expectation.hpp"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "sim/input/scope.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/support/system/value_json.hpp"

namespace stripesim {
namespace {

const Names expect_keys{"name",      "source",   "with",          "metric",      "value",
                        "tolerance", "at_least", "at_most",       "known_error", "relative_to",
                        "buffer",    "equals",   "recorded_error"};

using Placed = std::shared_ptr<const Program>;

/// The scenario is placed only if an expression uses a buffer, and `program` is null.
void define_buffers(Scope& scope, const Scenario& scenario, Placed& program) {
    const auto buffers = scope.root().find("buffers");
    for (const std::string& name : buffers && buffers->is_table() ? buffers->keys() : Names{}) {
        scope.set_lazy(name, [name, &scenario, &program] {
            if (!program) program = std::make_shared<const Program>(place(scenario));
            return buffer_fields(find_buffer(*program, name));
        });
    }
}

/// `{ chip.clock_mhz = 800 }` is a table in a table, but a param's value may be a table too.
void append_settings(Settings& settings, const Field& table, const std::string& prefix, const Scope& scope) {
    for (const std::string& key : table.keys()) {
        const Field field = table.unevaluated(key);
        if (field.is_table() && !(prefix.empty() && key != "chip" && scope.is_param(key))) {
            append_settings(settings, field, prefix + key + ".", scope);
        } else {
            settings.push_back({prefix + key, setting_text(field.value()), field.where()});
        }
    }
}

Settings read_settings(const Field& table, const std::string& key, const Scope& scope) {
    Settings settings;
    if (table.has(key)) append_settings(settings, table.at(key), "", scope);
    return settings;
}

void read_metric_keys(const Field& table, const Scope& scope, Expectation& expectation) {
    table.forbid_both("metric", "equals");
    const Field metric = table.unevaluated("metric");
    expectation.metric = metric.text().substr(metric.value().is_expression() ? 1 : 0);
    if (expectation.metric.empty())
        metric.expected("a field of the result, such as \"gbps\", or an expression");
    const auto number_at = [&](const char* key) -> std::optional<double> {
        const auto field = table.find(key);
        if (!field) return std::nullopt;
        return field->value().as<bool>() ? field->boolean() : field->number();
    };
    expectation.value = number_at("value");
    expectation.at_least = number_at("at_least");
    expectation.at_most = number_at("at_most");
    expectation.known_error = number_at("known_error");
    expectation.recorded_error = number_at("recorded_error");
    if (expectation.recorded_error && expectation.value.value_or(0) == 0)
        table.at("recorded_error").fail("an error is relative to 'value', which is missing or 0");
    if (!expectation.value && !expectation.at_least && !expectation.at_most) {
        table.fail("a metric needs a 'value', an 'at_least' or an 'at_most'");
    }
    if (const auto tolerance = table.find("tolerance")) {
        if (!expectation.value) tolerance->fail("a tolerance is relative to 'value', which is missing");
        if (tolerance->is_text()) tolerance->expected("a fraction, such as 0.03 for 3%");
        expectation.tolerance = tolerance->number(0, 100);
    }
    if (table.has("relative_to")) expectation.relative_to = read_settings(table, "relative_to", scope);
}

std::string read_buffer_name(const Field& field, const Scope& scope) {
    const auto buffers = scope.root().find("buffers");
    const Names names = buffers ? buffers->keys() : Names{};
    std::string name = field.text();
    if (!buffers || !buffers->has(name))
        field.fail(fmt::format("unknown buffer '{}'. {}", name, suggest_name(name, names)));
    return name;
}

void read_buffer_keys(const Field& table, const Scope& scope, Expectation& expectation) {
    for (const char* key : {"metric", "value", "tolerance", "at_least", "at_most", "known_error",
                            "recorded_error", "relative_to"})
        table.forbid_both("buffer", key);
    expectation.buffer = read_buffer_name(table.at("buffer"), scope);
    expectation.equals = read_buffer_name(table.at("equals"), scope);
}

std::string default_name(const Expectation& expectation) {
    std::string name = expectation.metric.empty() ? expectation.buffer + " equals " + expectation.equals
                                                  : expectation.metric;
    if (!expectation.with.empty()) name += " (" + settings_label(expectation.with, ", ") + ")";
    if (expectation.relative_to) name += " over that with " + settings_label(*expectation.relative_to, ", ");
    return name;
}

/// Its expressions see the params of its own run.
/// `placements` are by the label of their settings.
Expectation read_expectation(std::map<std::string, Placed>& placements, const Scenario& scenario,
                             const Field& written, Settings with) {
    const Scenario own = with_settings(scenario, with);
    Scope scope(own);
    define_buffers(scope, own, placements[settings_label(with, ", ")]);
    const Field table(std::make_shared<const Value>(written.value()), written.path(), &scope);
    Expectation expectation;
    expectation.where = table.where();

    expectation.with = std::move(with);
    if (table.has("buffer")) {
        read_buffer_keys(table, scope, expectation);
    } else if (table.has("metric")) {
        read_metric_keys(table, scope, expectation);
    } else {
        table.fail("expected a 'metric' with its 'value', or a 'buffer' and the buffer that it 'equals'");
    }
    expectation.name = table.label_or("name", default_name(expectation));
    expectation.source = table.label_or("source", "");
    return expectation;
}

}  // namespace

std::string settings_label(const Settings& settings, std::string_view separator) {
    std::string label;
    for (const Setting& setting : settings)
        label += fmt::format("{}{}={}", label.empty() ? "" : separator, setting.key, setting.value);
    return label;
}

Scenario with_expectations(Scenario scenario, const std::vector<Expectation>& kept) {
    Value::List tables;
    if (!kept.empty()) {
        const Scope scope(scenario);
        const auto all = scope.root().items_at("expect");
        for (const Expectation& expectation : kept) tables.push_back(all.at(expectation.position).value());
    }
    auto root = std::make_shared<Value>(*scenario.root);
    auto& entries = *root->as<Value::Table>();
    std::erase_if(entries, [](const Value::Entry& entry) { return entry.key == "expect"; });
    if (!tables.empty()) entries.push_back({"expect", Value(std::move(tables))});
    scenario.root = root;
    return scenario;
}

std::vector<Expectation> list_expectations(const Scenario& scenario) {
    const Scope scope(scenario);
    // Each expectation copies the scenario, and must not copy all the others with it.
    const Scenario bare = with_expectations(scenario, {});
    std::map<std::string, Placed> placements;
    std::vector<Expectation> expectations;
    for (const Field& table : scope.root().items_at("expect")) {
        table.allow_keys(expect_keys);
        expectations.push_back(
            read_expectation(placements, bare, table, read_settings(table, "with", scope)));
        expectations.back().position = expectations.size() - 1;
    }
    return expectations;
}

double evaluate_metric(const Expectation& expectation, const Scenario& scenario, const nlohmann::json& result,
                       const Program* program) {
    Placed placed(Placed(), program);
    Scope scope(scenario);
    define_buffers(scope, scenario, placed);
    for (auto field = result.begin(); field != result.end(); ++field) {
        // The result's figures win over params, and params over its lists, whose names users cannot foresee.
        if (field.key() == "params" || (scope.is_param(field.key()) && !field->is_number())) continue;
        scope.set_lazy(field.key(), [&json = *field] { return value_of(json); });
    }
    auto source = std::make_shared<Value>("=" + expectation.metric);
    source->set_where(std::make_shared<const std::string>(expectation.where.file), expectation.where.line);
    const Field metric = Field(source, "expect.metric", &scope).evaluated();
    return metric.value().as<bool>() ? metric.boolean() : metric.number();
}

}  // namespace stripesim
