#pragma once

#include <functional>
#include <map>
#include <optional>

#include "sim/study/case.hpp"
#include "sim/study/pool.hpp"
#include "sim/study/sweep/sweep.hpp"
#include "sim/study/tune/bound.hpp"

namespace stripesim {

/// With neither, the budget is a number of simulations that suits the scenario's size.
struct Budget {
    std::optional<int> simulations;
    std::optional<double> seconds;
};

/// Reads `200`, `90s` or `5m`. Throws `InputError`.
Budget parse_budget(const std::string& text);

struct TuneRequest {
    std::string file;
    Settings settings;
    /// The choices of each param to search.
    std::vector<Settings> alternatives;
    bool cores = true;
    bool nocs = true;
    /// Page size, CB depth, transfers in flight, bank order and stagger.
    bool knobs = true;
    /// Whether the best may need a port table, which tt-metal's API does not take.
    bool ports = false;
    bool spread = true;
    RankBy rank = RankBy::gbps;
    std::uint64_t seed = 1;
    Budget budget;
    Method method;
    PoolOptions pool;
};

/// One thing for the user to do.
struct Change {
    std::string kind;
    /// In sentences.
    std::string text;
    Settings settings;
    /// How many times as good the run is with it, as with only the changes before it. 0 until measured.
    double speed_up = 0;
};

/// One simulated placement.
struct Trial {
    std::string name;
    /// On top of the request's: the params that were chosen, and then the placement.
    Settings params;
    Settings placement;
    Summary summary = {};
    /// Which of the scenario's own expectations it meets.
    std::vector<Expectation> met = {};
    /// Only the leaders have one, once the search has ended.
    std::optional<Spread> spread = {};
    /// What leads to it from the scenario as given, in order.
    std::vector<Change> changes = {};
    /// Whether those include a table of DRAM ports.
    bool needs_port_table = false;

    Settings settings_over(Settings base) const;
};

struct Tuning {
    Scenario scenario;
    RankBy rank = RankBy::gbps;
    Trial given;
    /// Readers where tt-metal would put them, if the cores can move.
    std::optional<Trial> next_to_banks;
    /// The best of that and the built-in policies.
    std::optional<Trial> built_in;
    /// The best that the request allows, and a better one that needs a port table.
    Trial best;
    std::optional<Trial> with_ports;
    /// For the params of the best.
    std::optional<Bound> bound;
    /// The `[[kernels]]` that use DRAM, and whether each reaches more than its own bank.
    std::map<std::size_t, bool> dram_entries;
    std::vector<std::string> notes;
    /// Whether the last search simulated all the layouts that it could choose.
    bool every_layout_tried = false;
    int simulations = 0;
    /// How many of them had an error or wrong data, and the first one's reason.
    int rejected = 0;
    std::string first_rejection;

    /// How many times as good as `other` the trial is.
    double speed_up(const Trial& trial, const Trial& other) const;
    /// What that goes by.
    RankBy measure() const;
    bool ties(const Trial& trial, const Trial& other) const {
        return is_tie(trial.summary, trial.spread, other.summary, other.spread, measure());
    }
};

/// Calls `improved` for the scenario as given and for each better trial. After Ctrl-C it returns the best so
/// far, which is nothing if the first simulation had not ended. Throws `InputError` and `UntunableScenario`.
std::optional<Tuning> tune(const TuneRequest& request, const std::function<void(const Tuning&)>& improved);

}  // namespace stripesim
