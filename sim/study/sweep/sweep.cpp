#include "sim/study/sweep/sweep.hpp"

#include <algorithm>
#include <filesystem>

namespace stripesim {
namespace {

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

std::vector<RankedCase> rank_cases(const Sweep& sweep, RankBy by) {
    const auto moves_data = [](const auto& numbered) { return numbered.second.outcome.summary.gbps > 0; };
    if (std::ranges::none_of(sweep.cases, moves_data)) by = RankBy::time;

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
    for (std::size_t i = 0; i < ranked.size() && ranked[i].problem.empty(); ++i) {
        ranked[i].rank = i > 0 && ranked[i].speed_up == ranked[i - 1].speed_up ? ranked[i - 1].rank : i + 1;
    }
    return ranked;
}

}  // namespace stripesim
