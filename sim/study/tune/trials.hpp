#pragma once

#include <chrono>

#include "sim/study/tune/tune.hpp"

namespace stripesim {

/// Fixed, and not the number of workers, so that the result is the same on every machine.
inline constexpr std::size_t trials_in_a_batch = 8;

/// Simulates trials in worker processes, counts them against the budget, and keeps the best.
class Trials {
public:
    Trials(const TuneRequest& request, std::function<void(const Tuning&)> improved);

    Tuning& tuning() { return tuning_; }
    /// Runs the scenario as given, which must come first. False if Ctrl-C stopped it.
    bool run_given();
    /// Runs as many as the budget allows, and gives the results of those that ran cleanly. A trial with the
    /// settings of an earlier one costs nothing.
    std::vector<std::optional<Trial>> measure(std::vector<Trial> trials);
    /// Keeps a measured trial if it is the best so far.
    void offer(const Trial& trial);
    /// Does both, and returns the position and result of the best. Of equals the first wins, whatever the
    /// order in which the workers end.
    std::optional<std::pair<std::size_t, Trial>> run(std::vector<Trial> trials);

    /// From now on a whole run must move as many bytes as this one did.
    void require_work_of(const Trial& trial) { work_ = trial.summary; }
    /// Sets the budget, if the user gave none, to this many more simulations.
    void allow(int simulations);
    /// Whether the user has given this key a value, or the values to choose from.
    bool is_given(const Setting& setting) const;
    bool has_users_budget() const { return request_.budget.simulations || request_.budget.seconds; }
    /// Begins a stage of the search, which may spend this share of what is left.
    void begin_stage(double share);
    /// Both are of the stage. What is spent goes from 0 to 1.
    bool stopped() const;
    double spent() const;
    /// The simulations that the stage has left; none if the budget is a time.
    std::size_t room() const;
    bool is_better(const Trial& trial, const Trial& other) const {
        return tuning_.speed_up(trial, other) > 1;
    }

private:
    double spent_in_all() const;
    std::vector<std::optional<Outcome>> simulate_all(const std::vector<Trial>& trials);
    /// Fills in the trial, and returns why it is no good, if it is not.
    std::string settle(Trial& trial, const Outcome& outcome) const;

    const TuneRequest& request_;
    std::function<void(const Tuning&)> improved_;
    Tuning tuning_;
    std::vector<Expectation> expectations_;
    std::optional<int> most_simulations_;
    /// As shares of the whole budget.
    double stage_start_ = 0;
    double stage_end_ = 1;
    /// By their settings.
    std::map<std::string, Outcome> outcomes_;
    std::optional<Summary> work_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace stripesim
