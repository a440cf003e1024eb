#include "sim/study/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace stripesim {
namespace {

/// So that a figure which is exact on paper passes a tolerance of zero.
constexpr double rounding_slack = 1e-12;
constexpr double most_drift = 0.02;

bool meets(const Expectation& expectation, double figure) {
    if (expectation.metric.empty()) return figure != 0;
    if (expectation.at_least && figure < *expectation.at_least) return false;
    if (expectation.at_most && figure > *expectation.at_most) return false;
    const double value = expectation.value.value_or(figure);
    return std::abs(figure - value) <= (expectation.tolerance + rounding_slack) * std::abs(value);
}

}  // namespace

std::optional<double> Verdict::error() const {
    if (!simulated || !expectation.value || *expectation.value == 0) return std::nullopt;
    return (*simulated - *expectation.value) / std::abs(*expectation.value);
}

bool Verdict::is_known_miss() const {
    if (passed || !note.empty() || !expectation.known_error || !error()) return false;
    const double known = *expectation.known_error;
    return *error() * known > 0 && std::abs(*error()) <= std::abs(known) + most_drift;
}

Verdict judge(const Expectation& expectation, const Reading& reading, const std::string& problem) {
    const bool passed = problem.empty() && reading.value && meets(expectation, *reading.value);
    Verdict verdict{expectation, reading.value, passed, problem.empty() ? reading.note : problem};
    const auto error = verdict.error();
    const auto& recorded = expectation.recorded_error;
    if (problem.empty() && error && recorded && std::abs(*error - *recorded) > most_drift) {
        verdict.passed = false;
        verdict.note =
            fmt::format("its error is {:+.1f}%, over {:g} points from its recorded_error of {:+.1f}%",
                        100 * *error, 100 * most_drift, 100 * *recorded);
    }
    return verdict;
}

std::vector<Expectation> own_expectations(const Scenario& scenario) {
    auto expectations = list_expectations(scenario);
    std::erase_if(expectations, [&](const Expectation& expectation) {
        return !expectation.with.empty() || expectation.relative_to ||
               (!expectation.metric.empty() && !scenario.settings.empty());
    });
    return expectations;
}

std::size_t count_passed(const std::vector<Verdict>& verdicts) {
    return static_cast<std::size_t>(std::ranges::count(verdicts, true, &Verdict::passed));
}

std::size_t count_failed(const std::vector<Verdict>& verdicts) {
    return static_cast<std::size_t>(std::ranges::count_if(verdicts, &Verdict::failed));
}

void to_json(nlohmann::json& json, const Verdict& verdict) {
    const Expectation& expectation = verdict.expectation;
    json = {{"name", expectation.name},       {"file", expectation.where.file},
            {"line", expectation.where.line}, {"source", expectation.source},
            {"passed", verdict.passed},       {"note", verdict.note}};
    const auto add = [&](const char* name, std::optional<double> figure) {
        if (figure) json[name] = *figure;
    };
    add("measured", expectation.value);
    add("tolerance", expectation.value ? std::optional(expectation.tolerance) : std::nullopt);
    add("at_least", expectation.at_least);
    add("at_most", expectation.at_most);
    add("known_error", expectation.known_error);
    add("recorded_error", expectation.recorded_error);
    add("simulated", verdict.simulated);
    add("error", verdict.error());
}

}  // namespace stripesim
