#include "sim/study/tune/knobs.hpp"

#include <algorithm>

#include "sim/scenario/place/place.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/study/tune/knob_changes.hpp"

namespace stripesim {
namespace {

/// A smaller gain is not worth a change to the user's code, and may be chance.
constexpr double least_knob_speed_up = 1.01;
/// The best value of one param can depend on another's.
constexpr int rounds_of_params = 2;

class KnobTurner {
public:
    KnobTurner(Trial start, Trials& trials) : best_(std::move(start)), trials_(trials) {}

    Scenario scenario() const { return with_settings(trials_.tuning().scenario, best_.params); }
    const Trial& best() const { return best_; }

    /// Keeps the best of these alternatives that gains and is `valid`, and says whether there was one.
    bool choose(const std::vector<Change>& alternatives,
                const std::function<bool(const Trial&)>& valid = {}) {
        std::vector<Trial> batch;
        for (const Change& change : alternatives) {
            if (std::ranges::any_of(change.settings,
                                    [&](const Setting& own) { return trials_.is_given(own); }))
                continue;
            if (!best_.placement.empty() && !keeps_seats(change)) continue;
            Trial& trial = batch.emplace_back(Trial{change.kind, best_.params, best_.placement});
            trial.params.insert(trial.params.end(), change.settings.begin(), change.settings.end());
            trial.needs_port_table = best_.needs_port_table;
            trial.changes = best_.changes;
            trial.changes.push_back(change);
        }
        std::optional<Trial> chosen;
        for (const auto& trial : trials_.measure(batch)) {
            if (!trial || trial->changes.back().speed_up < least_knob_speed_up) continue;
            if ((!chosen || trials_.is_better(*trial, *chosen)) && (!valid || valid(*trial))) chosen = trial;
        }
        if (!chosen) return false;
        best_ = *chosen;
        trials_.offer(best_);
        return true;
    }

private:
    /// A placement lists the cores, so it holds only for the same ones.
    bool keeps_seats(const Change& change) const {
        return layout_of(place(with_settings(scenario(), change.settings))) == layout_of(place(scenario()));
    }

    Trial best_;
    Trials& trials_;
};

}  // namespace

Trial turn_knobs(const Trial& start, const Workload& workload, Trials& trials) {
    KnobTurner turner(start, trials);
    bool camps = workload.camping.has_value();
    // Such a param might as well leave work out. It counts only if it takes the cores out of step.
    const auto ends_camping = [&](const Trial& trial) {
        const auto after = survey(place(with_settings(trials.tuning().scenario, trial.params)), interrupted);
        return after && !after->camping;
    };
    if (camps && turner.choose(argument_changes(turner.scenario()), ends_camping)) camps = false;
    if (camps && turner.choose(bank_order_changes(turner.scenario()))) camps = false;

    bool gained = true;
    for (int round = 0; round < rounds_of_params && std::exchange(gained, false); ++round) {
        for (const std::string& param : param_names(turner.scenario()))
            gained |= turner.choose(param_changes(turner.scenario(), param));
    }
    turner.choose(page_size_changes(turner.scenario()));
    turner.choose(bank_order_changes(turner.scenario()));
    if (camps && turner.best().summary.window_cycles == 0)
        turner.choose(start_delay_changes(turner.scenario(), turner.best().summary.cycles));
    turner.choose(cb_depth_changes(turner.scenario()));
    return turner.best();
}

}  // namespace stripesim
