#include "sim/study/tune/tune.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <memory>

#include "sim/device/capture/capture.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/study/interrupt.hpp"
#include "sim/study/tune/capture_search.hpp"
#include "sim/study/tune/knobs.hpp"
#include "sim/study/tune/placement_search.hpp"
#include "sim/study/tune/trials.hpp"
#include "sim/support/names.hpp"

namespace stripesim {
namespace {

constexpr int most_budget = 1'000'000;
/// The default budget, beyond the built-in policies: as many simulations as this cost pays for, within
/// limits.
constexpr double default_search_cost = 400e6;
constexpr double least_default_trials = 40;
constexpr double most_default_trials = 160;
/// A buffer's cores are among its kernels' compile-time arguments, so each move of it is a build.
constexpr double compile_cost = 7e6;
/// Past this many combinations, params are chosen one at a time.
constexpr std::size_t most_param_combinations = 64;
/// Each stage's share of what is left of the budget. Of the last two, with tt-metal's ports and with any, the
/// one whose result is wanted has more.
constexpr double baseline_share = 0.4;
constexpr double knobs_share = 0.5;
constexpr double wanted_share = 0.7;

/// The best values of the params, with the scenario's own placement.
Trial choose_params(const TuneRequest& request, Trials& trials) {
    std::optional<Trial> best;
    std::vector<Settings> combinations{{}};
    const auto try_combinations = [&] {
        for (std::size_t first = 0; first < combinations.size(); first += trials_in_a_batch) {
            std::vector<Trial> batch;
            for (std::size_t k = first; k < std::min(first + trials_in_a_batch, combinations.size()); ++k) {
                Trial& trial =
                    batch.emplace_back(Trial{settings_label(combinations[k], " "), combinations[k], {}});
                trial.changes = {{"param", "Set " + settings_label(trial.params, ", ") + ".", trial.params}};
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

/// Of the scenario with a trial's params. It cannot be moved, since the spaces point into it.
struct Surveyed {
    Surveyed(Scenario with_params, Workload surveyed, const TuneRequest& request)
        : scenario(std::move(with_params)),
          workload(std::move(surveyed)),
          usual_ports(scenario, workload, {request.cores, request.nocs, false}),
          any_ports(scenario, workload, {request.cores, request.nocs, true}) {}

    Scenario scenario;
    Workload workload;
    SearchSpace usual_ports;
    SearchSpace any_ports;
};

/// Null after Ctrl-C.
std::unique_ptr<Surveyed> survey_trial(const Trial& trial, const TuneRequest& request, Tuning& tuning) {
    Scenario scenario = with_settings(tuning.scenario, trial.params);
    auto workload = survey(place(scenario), interrupted);
    if (!workload) return nullptr;
    auto surveyed = std::make_unique<Surveyed>(std::move(scenario), std::move(*workload), request);
    const SearchSpace& space = surveyed->any_ports;
    tuning.notes = space.notes();
    tuning.dram_entries = dram_entries_of(space);
    if (const Bound bound = physical_bound(space); bound.gbps > 0) tuning.bound = bound;
    return surveyed;
}

int default_search_trials(const SearchSpace& space) {
    const double cost =
        space.workload().simulation_cost + (space.moving_buffers().empty() ? 0 : compile_cost);
    return static_cast<int>(
        std::clamp(default_search_cost / std::max(cost, 1.0), least_default_trials, most_default_trials));
}

void measure_baseline(const Surveyed& surveyed, const Trial& start, const TuneRequest& request,
                      Trials& trials) {
    PlacementSearch search(surveyed.scenario, surveyed.any_ports, request.seed, trials);
    const std::vector<Candidate> policies = search.built_ins(start);
    trials.allow(static_cast<int>(policies.size()) + default_search_trials(surveyed.any_ports));
    trials.begin_stage(trials.has_users_budget() ? baseline_share : 1);
    Tuning& tuning = trials.tuning();
    if (const auto beside = readers_next_to_banks(start, surveyed.any_ports))
        tuning.next_to_banks = trials.measure({beside->trial}).front();
    if (policies.empty()) return;
    search.start_from(start);
    search.confirm(policies);
    tuning.built_in = search.best();
}

void search(const TuneRequest& request, const Trial& start, Trials& trials) {
    Tuning& tuning = trials.tuning();
    auto surveyed = survey_trial(start, request, tuning);
    if (!surveyed) return;
    measure_baseline(*surveyed, start, request, trials);

    Trial best = start;
    const auto try_knobs = [&](double share) {
        trials.begin_stage(share);
        const Settings before = best.params;
        if (request.knobs) best = turn_knobs(best, surveyed->workload, trials);
        if (best.params != before) surveyed = survey_trial(best, request, tuning);
        return surveyed != nullptr;
    };
    const auto try_layouts = [&](const SearchSpace& space, double share) {
        trials.begin_stage(share);
        PlacementSearch layouts(surveyed->scenario, space, request.seed, trials);
        tuning.every_layout_tried = layouts.run(best);
        best = layouts.best().value_or(best);
    };
    if (!try_knobs(knobs_share)) return;
    try_layouts(surveyed->usual_ports, request.ports ? 1 - wanted_share : wanted_share);
    // Another placement has another limit, which other knobs may ease.
    if (!best.placement.empty() && !try_knobs(knobs_share)) return;
    try_layouts(surveyed->any_ports, 1);
    if (tuning.best.placement.empty() && surveyed->any_ports.needs_port_table(surveyed->any_ports.given()))
        tuning.notes.emplace_back(
            "The scenario keeps its own port table: nothing with tt-metal's ports was faster.");
}

/// The same placement may lead in more than one way, and is rerun once.
void spread_leaders(const TuneRequest& request, Tuning& tuning) {
    std::vector<Trial*> leaders{&tuning.given, &tuning.best};
    if (tuning.built_in) leaders.push_back(&*tuning.built_in);
    if (tuning.with_ports) leaders.push_back(&*tuning.with_ports);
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
    (is_capture(tuning.scenario) ? search_capture : search)(request, start, trials);
    if (request.spread && !interrupted()) spread_leaders(request, tuning);
    return tuning;
}

}  // namespace stripesim
