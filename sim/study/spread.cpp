#include "sim/study/spread.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "sim/report/phrases.hpp"
#include "sim/study/case_workers.hpp"

namespace stripesim {
namespace {

constexpr unsigned spread_reruns = 4;

Spread spread_of_one(const Summary& run) { return {1, run.ns, run.ns, run.gbps, run.gbps, ""}; }

void widen(Spread& spread, const Summary& run) {
    spread.least_ns = std::min(spread.least_ns, run.ns);
    spread.most_ns = std::max(spread.most_ns, run.ns);
    spread.least_gbps = std::min(spread.least_gbps, run.gbps);
    spread.most_gbps = std::max(spread.most_gbps, run.gbps);
}

}  // namespace

std::vector<std::optional<Spread>> measure_spreads(const std::vector<SpreadCase>& cases, const Method& method,
                                                   PoolOptions pool) {
    std::vector<Case> reruns;
    std::vector<std::size_t> case_of;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        for (unsigned seed = 1; seed <= spread_reruns && !cases[index].summary->chip.is_gpu(); ++seed) {
            reruns.push_back({cases[index].task.file, cases[index].task.settings, {}, seed});
            case_of.push_back(index);
        }
    }
    pool.label = "Rerunning for the spread";
    std::vector<std::optional<Outcome>> outcomes(reruns.size());
    // The checker orders events by cause and not by time, so it would find nothing new.
    run_cases(reruns, {method.stepping, false}, pool,
              [&](std::size_t rerun, Outcome outcome) { outcomes[rerun] = std::move(outcome); });

    std::vector<std::optional<Spread>> spreads(cases.size());
    for (std::size_t first = 0; first < reruns.size(); first += spread_reruns) {
        Spread spread = spread_of_one(*cases[case_of[first]].summary);
        for (const std::optional<Outcome>& outcome : std::span(outcomes).subspan(first, spread_reruns)) {
            if (!outcome) break;
            ++spread.runs;
            if (outcome->problem().empty()) widen(spread, outcome->summary);
            if (!outcome->problem().empty()) spread.problem = "with other start times: " + outcome->problem();
        }
        if (spread.runs > int{spread_reruns}) spreads[case_of[first]] = spread;
    }
    return spreads;
}

bool is_tie(const Summary& one, const std::optional<Spread>& ones, const Summary& other,
            const std::optional<Spread>& others, RankBy by) {
    const Spread a = ones.value_or(spread_of_one(one));
    const Spread b = others.value_or(spread_of_one(other));
    if (by == RankBy::time) return a.least_ns <= b.most_ns && b.least_ns <= a.most_ns;
    return a.least_gbps <= b.most_gbps && b.least_gbps <= a.most_gbps;
}

std::string range_text(const Spread& spread, RankBy by) {
    if (by == RankBy::time) return describe_time(spread.least_ns) + " to " + describe_time(spread.most_ns);
    return fmt::format("{:.1f} to {:.1f} GB/s", spread.least_gbps, spread.most_gbps);
}

void to_json(nlohmann::json& json, const Spread& spread) {
    json = {{"runs", spread.runs},
            {"ns", {spread.least_ns, spread.most_ns}},
            {"gbps", {spread.least_gbps, spread.most_gbps}}};
    if (!spread.problem.empty()) json["problem"] = spread.problem;
}

void from_json(const nlohmann::json& json, Spread& spread) {
    spread = {json.at("runs"),       json.at("ns").at(0),   json.at("ns").at(1),
              json.at("gbps").at(0), json.at("gbps").at(1), json.value("problem", "")};
}

}  // namespace stripesim
