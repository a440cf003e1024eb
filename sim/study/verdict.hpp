#pragma once

#include "sim/study/case.hpp"

namespace stripesim {

/// An expectation, and how the simulation met it.
struct Verdict {
    Expectation expectation;
    std::optional<double> simulated;
    bool passed = false;
    /// Why it failed, unless the figures show that.
    std::string note;

    /// Relative to the expected value, if there is one other than zero.
    std::optional<double> error() const;
    /// It misses, by about its `known_error` or less. That is shown, and does not fail the command.
    bool is_known_miss() const;
    bool failed() const { return !passed && !is_known_miss(); }
};

/// Nothing passes on a run with a `problem`.
Verdict judge(const Expectation& expectation, const Reading& reading, const std::string& problem);

/// The expectations that a run of the scenario, as it stands, can settle. Settings from outside the file
/// change what its figures should be, and so leave only the comparisons of buffers.
std::vector<Expectation> own_expectations(const Scenario& scenario);

std::size_t count_passed(const std::vector<Verdict>& verdicts);
std::size_t count_failed(const std::vector<Verdict>& verdicts);

void to_json(nlohmann::json& json, const Verdict& verdict);

}  // namespace stripesim
