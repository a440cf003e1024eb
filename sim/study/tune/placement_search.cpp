#include "sim/study/tune/placement_search.hpp"

#include <algorithm>
#include <map>

#include "sim/scenario/place/place.hpp"
#include "sim/study/interrupt.hpp"

namespace stripesim {
namespace {

constexpr int most_repeated_proposals = 40;
/// For this share of its budget the search looks far and wide, and later around the best.
constexpr double exploring_share = 0.3;

}  // namespace

PlacementSearch::PlacementSearch(const Scenario& scenario, const SearchSpace& space, std::uint64_t seed,
                                 Trials& trials)
    : scenario_(scenario), space_(space), trials_(trials), proposer_(space, seed) {}

Layout PlacementSearch::layout_of_trial(const Trial& trial) const {
    return layout_of(place(with_settings(scenario_, trial.placement)));
}

bool PlacementSearch::is_in_space(const Layout& layout) const {
    return space_.is_safe(layout) && (space_.ports_are_free() || !space_.needs_port_table(layout));
}

bool PlacementSearch::is_new(const Layout& layout) {
    return seen_.insert(settings_label(space_.settings_for(layout), " ")).second;
}

std::vector<Candidate> PlacementSearch::built_ins(const Trial& base) {
    is_new(layout_of_trial(base));
    std::vector<Candidate> ordered;
    if (auto beside = readers_next_to_banks(base, space_); beside && is_new(beside->layout))
        ordered.push_back(std::move(*beside));
    std::multimap<double, Candidate> by_cost;
    for (Candidate& candidate : built_in_candidates(scenario_, base, space_)) {
        if (is_in_space(candidate.layout) && is_new(candidate.layout))
            by_cost.emplace(proposer_.estimated_cost(candidate.layout), candidate);
    }
    for (auto& entry : by_cost) ordered.push_back(std::move(entry.second));
    return ordered;
}

void PlacementSearch::start_from(const Trial& base) {
    Layout layout = layout_of_trial(base);
    if (space_.ports_are_free() || !space_.needs_port_table(layout)) best_ = {base, std::move(layout)};
}

void PlacementSearch::confirm(const std::vector<Candidate>& candidates) {
    for (std::size_t first = 0; first < candidates.size(); first += trials_in_a_batch) {
        std::vector<Trial> batch;
        for (std::size_t k = first; k < std::min(first + trials_in_a_batch, candidates.size()); ++k)
            batch.push_back(candidates[k].trial);
        const auto found = trials_.run(batch);
        if (found && (!best_ || trials_.is_better(found->second, best_->trial)))
            best_ = {found->second, candidates[first + found->first].layout};
    }
}

bool PlacementSearch::run(const Trial& base) {
    start_from(base);
    if (trials_.stopped()) return false;
    if (const auto all = every_layout(space_, trials_.room())) {
        is_new(layout_of_trial(base));
        std::vector<Candidate> candidates;
        for (const Layout& layout : *all) {
            if (is_in_space(layout) && is_new(layout))
                candidates.push_back(placed(base, "searched", space_.settings_for(layout), layout, space_));
        }
        confirm(candidates);
        return !interrupted();
    }
    std::vector<Candidate> seeds = built_ins(base);
    seeds.resize(std::min(seeds.size(), trials_in_a_batch));
    confirm(seeds);
    while (best_ && proposer_.has_choices() && !trials_.stopped()) {
        std::vector<Candidate> batch = propose(*best_, false);
        if (batch.empty()) batch = propose(*best_, true);
        if (batch.empty()) break;
        confirm(batch);
    }
    return false;
}

/// It gives none once it finds nothing new.
std::vector<Candidate> PlacementSearch::propose(const Candidate& best, bool at_random) {
    const bool is_early = trials_.spent() < exploring_share;
    std::vector<Candidate> batch;
    for (int repeats = 0;
         batch.size() < trials_in_a_batch && repeats < most_repeated_proposals && !trials_.stopped();) {
        const bool explores = repeats < 2 && (is_early || batch.empty());
        const Layout layout = at_random  ? proposer_.shake(best.layout)
                              : explores ? proposer_.explore(best.layout)
                                         : proposer_.vary(best.layout);
        if (is_in_space(layout) && is_new(layout)) {
            batch.push_back(placed(best.trial, "searched", space_.settings_for(layout), layout, space_));
        } else {
            ++repeats;
        }
    }
    return batch;
}

}  // namespace stripesim
