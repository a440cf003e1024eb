#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "sim/input/scenario.hpp"

namespace stripesim {

struct Program;

/// One `[[expect]]`. It has either a metric, or a buffer and the buffer that it equals.
struct Expectation {
    SourceLocation where;
    /// Among the scenario's `[[expect]]` tables.
    std::size_t position = 0;
    /// The `name` given, or else one made from the metric and the settings.
    std::string name;
    std::string source;
    /// The settings of its own run, on top of the scenario's.
    Settings with;

    std::string metric;
    /// If given, the figure is the metric of this run over the metric of a second run, which has these
    /// settings on top of `with`.
    std::optional<Settings> relative_to;
    /// A metric has at least one of `value`, `at_least` and `at_most`.
    std::optional<double> value;
    /// Relative to `value`.
    double tolerance = 0;
    std::optional<double> at_least;
    std::optional<double> at_most;
    /// The relative error by which the model is known to miss `value`.
    std::optional<double> known_error;
    /// The relative error that it had when this was recorded, and may not drift far from.
    std::optional<double> recorded_error;

    std::string buffer;
    std::string equals;
};

/// Each as `key=value`.
std::string settings_label(const Settings& settings, std::string_view separator);

std::vector<Expectation> list_expectations(const Scenario& scenario);

/// The scenario with only these of its expectations.
Scenario with_expectations(Scenario scenario, const std::vector<Expectation>& kept);

/// The metric of one run, over the fields of its JSON result and the params of `scenario`, which must have
/// that run's settings. True is 1 and false is 0. Giving its program saves placing it again.
double evaluate_metric(const Expectation& expectation, const Scenario& scenario, const nlohmann::json& result,
                       const Program* program = nullptr);

}  // namespace stripesim
