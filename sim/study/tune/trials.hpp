#pragma once

#include <chrono>

#include "sim/study/tune/tune.hpp"

namespace stripesim {

/// Simulates trials in worker processes, counts them against the budget, and keeps the best.
class Trials {
public:
    Trials(const TuneRequest& request, std::function<void(const Tuning&)> improved);

    Tuning& tuning() { return tuning_; }
    /// Runs the scenario as given, which must come first. False if Ctrl-C stopped it.
    bool run_given();
    /// Runs as many as the budget allows, and returns the position and result of the best that ran cleanly.
    /// Of equals the first wins, whatever the order in which the workers end.
    std::optional<std::pair<std::size_t, Trial>> run(std::vector<Trial> trials);

    /// From now on a whole run must move as many bytes as this one did.
    void require_work_of(const Trial& trial) { work_ = trial.summary; }
    /// Sets the budget, if the user gave none, to this many more simulations.
    void allow(int simulations);
    bool stopped() const;
    /// From 0 to 1.
    double spent() const;
    bool is_better(const Trial& trial, const Trial& other) const {
        return tuning_.speed_up(trial, other) > 1;
    }

private:
    std::vector<std::optional<Outcome>> simulate_all(const std::vector<Trial>& trials);
    /// Fills in the trial, and returns why it is no good, if it is not.
    std::string settle(Trial& trial, const Outcome& outcome) const;

    const TuneRequest& request_;
    std::function<void(const Tuning&)> improved_;
    Tuning tuning_;
    std::vector<Expectation> expectations_;
    std::optional<int> most_simulations_;
    std::optional<Summary> work_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace stripesim
