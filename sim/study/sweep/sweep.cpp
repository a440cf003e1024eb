#include "sim/study/sweep/sweep.hpp"

#include <algorithm>
#include <filesystem>

namespace stripesim {
namespace {

constexpr std::size_t most_leaders = 4;
/// Of the best case's speed.
constexpr double least_leaders_share = 0.9;

double speed_of(const Summary& summary, RankBy by) {
    if (by == RankBy::gbps) return summary.gbps;
    return summary.ns > 0 ? 1 / summary.ns : 0;
}

}  // namespace

std::string identity_of(const SweepCase& entry) {
    std::string identity = std::filesystem::path(entry.file).filename().string();
    for (const Setting& setting : entry.settings) identity += "\n" + setting.key + "=" + setting.value;
    return identity + "\n";
}

void Sweep::carry(SweepCase entry) {
    entry.carried = true;
    cases[total++] = std::move(entry);
}

bool Sweep::has_results() const {
    return std::ranges::any_of(cases,
                               [](const auto& numbered) { return numbered.second.outcome.failure.empty(); });
}

std::string Sweep::problem(const SweepCase& entry) const {
    if (std::string problem = entry.outcome.problem(); !problem.empty()) return problem;
    if (entry.outcome.spread && !entry.outcome.spread->problem.empty()) return entry.outcome.spread->problem;
    const auto& readings = entry.outcome.readings;
    for (std::size_t i = metrics.size(); i < readings.size(); ++i) {
        if (readings[i].value != 1) return "wrong data: " + readings[i].note;
    }
    return "";
}

bool Sweep::all_bad_input() const {
    return std::ranges::all_of(cases, [](const auto& numbered) { return numbered.second.outcome.bad_input; });
}

bool Sweep::has_gpu() const {
    return std::ranges::any_of(cases, [](const auto& numbered) {
        const Outcome& outcome = numbered.second.outcome;
        return outcome.failure.empty() && outcome.summary.chip.is_gpu();
    });
}

std::string setting_value(const SweepCase& entry, const std::string& key) {
    const auto last = std::find_if(entry.settings.rbegin(), entry.settings.rend(),
                                   [&](const Setting& setting) { return setting.key == key; });
    return last == entry.settings.rend() ? "" : last->value;
}

RankBy ranked_by(const Sweep& sweep, RankBy asked) {
    const auto moves_data = [](const auto& numbered) { return numbered.second.outcome.summary.gbps > 0; };
    return std::ranges::any_of(sweep.cases, moves_data) ? asked : RankBy::time;
}

std::vector<RankedCase> rank_cases(const Sweep& sweep, RankBy by) {
    by = ranked_by(sweep, by);
    std::vector<RankedCase> ranked;
    double baseline = 0;
    for (const auto& [index, entry] : sweep.cases) {
        RankedCase& row = ranked.emplace_back(RankedCase{&entry, 0, 0, sweep.problem(entry)});
        if (!row.problem.empty()) continue;
        const double speed = speed_of(entry.outcome.summary, by);
        if (baseline == 0) baseline = speed;
        row.speed_up = baseline > 0 ? speed / baseline : 0;
    }
    std::ranges::stable_sort(
        ranked, {}, [](const RankedCase& row) { return std::pair(!row.problem.empty(), -row.speed_up); });
    for (std::size_t i = 0, head = 0; i < ranked.size() && ranked[i].problem.empty(); ++i) {
        const Outcome& first = ranked[head].entry->outcome;
        const Outcome& own = ranked[i].entry->outcome;
        if (!is_tie(first.summary, first.spread, own.summary, own.spread, by)) head = i;
        ranked[i].rank = head + 1;
    }
    return ranked;
}

std::vector<std::size_t> cases_to_spread(const Sweep& sweep, RankBy by) {
    by = ranked_by(sweep, by);
    const auto speed = [&](std::size_t index) { return speed_of(sweep.cases.at(index).outcome.summary, by); };
    std::vector<std::size_t> chosen;
    for (const auto& [index, entry] : sweep.cases) {
        if (sweep.problem(entry).empty()) chosen.push_back(index);
    }
    if (sweep.spreads_all || chosen.empty()) return chosen;
    std::ranges::stable_sort(chosen, std::greater{}, speed);
    chosen.resize(std::min(chosen.size(), most_leaders));
    const double least = least_leaders_share * speed(chosen.front());
    std::erase_if(chosen, [&](std::size_t index) { return speed(index) < least; });
    return chosen;
}

void drop_other_spreads(Sweep& sweep, RankBy by) {
    const std::vector<std::size_t> kept = cases_to_spread(sweep, by);
    for (auto& [index, entry] : sweep.cases) {
        if (sweep.problem(entry).empty() && std::ranges::count(kept, index) == 0)
            entry.outcome.spread.reset();
    }
}

}  // namespace stripesim
