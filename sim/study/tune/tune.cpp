#include "sim/study/tune/tune.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "sim/scenario/place/place.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/study/tune/built_ins.hpp"
#include "sim/study/tune/proposer.hpp"
#include "sim/study/tune/trials.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

/// Fixed, and not the number of workers, so that the result is the same on every machine.
constexpr std::size_t trials_in_a_batch = 8;
constexpr int most_budget = 1'000'000;
/// The default budget, beyond the built-in policies: as many simulations as this cost pays for, within
/// limits.
constexpr double default_search_cost = 400e6;
constexpr double least_default_trials = 8;
constexpr double most_default_trials = 160;
/// Past this many combinations, params are chosen one at a time.
constexpr std::size_t most_param_combinations = 64;
constexpr int most_repeated_proposals = 40;

/// The best values of the params, with the scenario's own placement.
Trial choose_params(const TuneRequest& request, Trials& trials) {
    std::optional<Trial> best;
    std::vector<Settings> combinations{{}};
    const auto try_combinations = [&] {
        for (std::size_t first = 0; first < combinations.size(); first += trials_in_a_batch) {
            std::vector<Trial> batch;
            for (std::size_t k = first; k < std::min(first + trials_in_a_batch, combinations.size()); ++k) {
                batch.push_back({settings_label(combinations[k], " "), combinations[k], {}});
            }
            const auto found = trials.run(batch);
            if (found && (!best || trials.is_better(found->second, *best))) best = found->second;
        }
        combinations = {best ? best->params : Settings{}};
    };
    for (const Settings& values : request.alternatives) {
        if (combinations.size() > 1 && combinations.size() * values.size() > most_param_combinations)
            try_combinations();
        std::vector<Settings> longer;
        for (const Settings& combination : combinations) {
            for (const Setting& value : values) longer.emplace_back(combination).push_back(value);
        }
        combinations = std::move(longer);
    }
    if (!request.alternatives.empty()) try_combinations();
    return best && trials.is_better(*best, trials.tuning().given) ? *best : trials.tuning().given;
}

std::map<std::size_t, bool> dram_entries_of(const SearchSpace& space) {
    std::map<std::size_t, bool> entries;
    for (std::size_t k = 0; k < space.given().size(); ++k) {
        const RiscWork& risc = space.workload().riscs[k];
        for (const int bank : risc.banks_from(space.given()[k]))
            entries[risc.entry] |= bank != space.given()[k].bank;
    }
    return entries;
}

/// Searches the placements for one choice of params.
class PlacementSearch {
public:
    PlacementSearch(const Scenario& scenario, const SearchSpace& space, const Trial& start,
                    std::uint64_t seed, Trials& trials)
        : scenario_(scenario),
          space_(space),
          trials_(trials),
          proposer_(space, seed),
          best_{start, space.given()} {
        is_new(space.given());
    }

    void run() {
        if (!proposer_.has_choices()) return;
        const std::vector<Candidate> policies = distinct_built_ins();
        const double affordable = default_search_cost / std::max(space_.workload().simulation_cost, 1.0);
        trials_.allow(static_cast<int>(policies.size()) +
                      static_cast<int>(std::clamp(affordable, least_default_trials, most_default_trials)));
        for (auto next = policies.begin(); next != policies.end();) {
            const auto first = std::exchange(
                next, next + std::min<std::ptrdiff_t>(trials_in_a_batch, policies.end() - next));
            confirm({first, next});
        }
        if (!policies.empty()) trials_.tuning().built_in = best_.trial;
        const double spent_before = trials_.spent();
        while (!trials_.stopped()) {
            const std::vector<Candidate> batch =
                propose((trials_.spent() - spent_before) / (1 - spent_before));
            if (batch.empty()) return;
            confirm(batch);
        }
    }

private:
    bool is_new(const Layout& layout) {
        return seen_.insert(settings_label(space_.settings_for(layout), " ")).second;
    }

    /// The likeliest first, in case the budget ends among them.
    std::vector<Candidate> distinct_built_ins() {
        std::multimap<double, Candidate> by_cost;
        for (Candidate& candidate : built_in_candidates(scenario_, best_.trial.params, space_)) {
            if (space_.is_safe(candidate.layout) && is_new(candidate.layout))
                by_cost.emplace(proposer_.estimated_cost(candidate.layout), candidate);
        }
        std::vector<Candidate> ordered;
        ordered.reserve(by_cost.size());
        for (auto& entry : by_cost) ordered.push_back(std::move(entry.second));
        return ordered;
    }

    /// At first it looks far and wide, and later around the best. It gives none once it finds nothing new.
    std::vector<Candidate> propose(double progress) {
        std::vector<Candidate> batch;
        for (int repeats = 0;
             batch.size() < trials_in_a_batch && repeats < most_repeated_proposals && !trials_.stopped();) {
            const bool explores = repeats < 2 && (progress < 0.3 || batch.empty());
            Layout layout = explores ? proposer_.explore(best_.layout) : proposer_.vary(best_.layout);
            if (is_new(layout)) {
                batch.push_back(
                    {{"searched", best_.trial.params, space_.settings_for(layout)}, std::move(layout)});
            } else {
                ++repeats;
            }
        }
        return batch;
    }

    void confirm(const std::vector<Candidate>& candidates) {
        std::vector<Trial> batch;
        batch.reserve(candidates.size());
        for (const Candidate& candidate : candidates) batch.push_back(candidate.trial);
        const auto found = trials_.run(batch);
        if (found && trials_.is_better(found->second, best_.trial))
            best_ = {found->second, candidates[found->first].layout};
    }

    const Scenario& scenario_;
    const SearchSpace& space_;
    Trials& trials_;
    Proposer proposer_;
    Candidate best_;
    std::set<std::string> seen_;
};

/// The same placement may lead in more than one way, and is rerun once.
void spread_leaders(const TuneRequest& request, Tuning& tuning) {
    std::vector<Trial*> leaders{&tuning.given, &tuning.best};
    if (tuning.built_in) leaders.push_back(&*tuning.built_in);
    std::vector<SpreadCase> cases;
    std::vector<std::size_t> case_of;
    for (const Trial* trial : leaders) {
        const Settings settings = trial->settings_over(request.settings);
        const auto same = std::ranges::find_if(
            cases, [&](const SpreadCase& known) { return known.task.settings == settings; });
        case_of.push_back(static_cast<std::size_t>(same - cases.begin()));
        if (same == cases.end()) cases.push_back({{request.file, settings}, &trial->summary});
    }
    const auto spreads = measure_spreads(cases, request.method, request.pool);
    for (std::size_t k = 0; k < leaders.size(); ++k) leaders[k]->spread = spreads[case_of[k]];
    if (tuning.best.spread && !tuning.best.spread->problem.empty())
        tuning.notes.push_back("The tuned placement fails " + tuning.best.spread->problem);
}

}  // namespace

Budget parse_budget(const std::string& text) {
    int count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error == std::errc{} && count > 0 && count <= most_budget) {
        if (*end == '\0') return {count, std::nullopt};
        if (same_name(end, "s")) return {std::nullopt, count};
        if (same_name(end, "m") || same_name(end, "min")) return {std::nullopt, 60.0 * count};
    }
    throw InputError(fmt::format(
        "--budget is '{}': it takes a number of simulations from 1 to {}, or a time such as 90s or 5m", text,
        most_budget));
}

Settings Trial::settings_over(Settings base) const {
    base.insert(base.end(), params.begin(), params.end());
    base.insert(base.end(), placement.begin(), placement.end());
    return base;
}

RankBy Tuning::measure() const {
    const bool by_rate = (rank == RankBy::gbps && given.summary.gbps > 0) || given.summary.window_cycles > 0;
    return by_rate ? RankBy::gbps : RankBy::time;
}

double Tuning::speed_up(const Trial& trial, const Trial& other) const {
    if (measure() == RankBy::gbps)
        return other.summary.gbps > 0 ? trial.summary.gbps / other.summary.gbps : 1;
    return trial.summary.ns > 0 ? other.summary.ns / trial.summary.ns : 1;
}

std::optional<Tuning> tune(const TuneRequest& request, const std::function<void(const Tuning&)>& improved) {
    Trials trials(request, improved);
    Tuning& tuning = trials.tuning();
    for (const Settings& values : request.alternatives) with_settings(tuning.scenario, values);
    if (!trials.run_given()) return std::nullopt;

    const Trial start = choose_params(request, trials);
    trials.require_work_of(start);
    const Scenario scenario = with_settings(tuning.scenario, start.params);
    if (const auto workload = survey(place(scenario), interrupted)) {
        const SearchSpace space(scenario, *workload, request.cores, request.nocs);
        tuning.notes = space.notes();
        tuning.dram_entries = dram_entries_of(space);
        if (const Bound bound = physical_bound(space); bound.gbps > 0) tuning.bound = bound;
        PlacementSearch(scenario, space, start, request.seed, trials).run();
    }
    if (request.spread && !interrupted()) spread_leaders(request, tuning);
    return tuning;
}

}  // namespace stripesim
