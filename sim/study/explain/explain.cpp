#include "sim/study/explain/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/report/table.hpp"
#include "sim/study/case_workers.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// Relieving what a launch does not use saves nothing, and needs no rerun.
bool is_used(ReliefKind kind, const nlohmann::json& result) {
    const auto any = [&](const char* list, const char* pointer) {
        const nlohmann::json::json_pointer amount(pointer);
        return std::ranges::any_of(result.at(list),
                                   [&](const nlohmann::json& item) { return item.at(amount) > 0; });
    };
    // The loads of a window that the run never reached say nothing.
    if (result.at("nius").empty() && (result.at("reads") > 0 || result.at("writes") > 0)) return true;
    switch (kind) {
        case ReliefKind::issue: return true;
        case ReliefKind::endpoint:
        case ReliefKind::channel: return any("channels", "/bytes");
        case ReliefKind::unpack:
        case ReliefKind::math:
        case ReliefKind::pack: return !result.at("coprocessors").empty();
        case ReliefKind::cb_depth: return any("riscs", "/time/cb");
        default: return !result.at("nius").empty();
    }
}

Relief weigh_relief(const ReliefFacts& facts, const Summary& given, const Outcome& outcome) {
    if (!outcome.problem().empty()) return {facts, 0, outcome.problem()};
    const Summary& rerun = outcome.summary;
    if (given.window_cycles > 0) {
        if (given.gbps == 0 || rerun.gbps == 0) return {facts, 0, "no bytes arrive within the window"};
        return {facts, 1 - given.gbps / rerun.gbps};
    }
    if (rerun.bytes_read != given.bytes_read || rerun.bytes_written != given.bytes_written)
        return {facts, 0, "the kernels then move a different number of bytes"};
    return {facts, given.ns > 0 ? 1 - rerun.ns / given.ns : 0};
}

}  // namespace

ReliefRanking explain(const Case& task, const nlohmann::json& result, const Method& method,
                      PoolOptions pool) {
    const Summary given = summarise(result);
    const bool is_clean = given.first_error().empty();
    std::vector<Relief> all;
    std::vector<Case> reruns;
    std::vector<std::size_t> relief_of;
    for (const ReliefFacts& facts : reliefs) {
        all.push_back({facts, 0, is_clean ? "" : "the launch has an error"});
        if (!is_clean || !is_used(facts.kind, result)) continue;
        all.back().problem = "interrupted";
        reruns.push_back({task.file, task.settings, {}, task.seed, facts.kind});
        relief_of.push_back(all.size() - 1);
    }
    pool.label = "Relieving each resource";
    run_cases(reruns, {method.stepping, false}, pool, [&](std::size_t rerun, const Outcome& outcome) {
        Relief& relief = all[relief_of[rerun]];
        relief = weigh_relief(relief.facts, given, outcome);
    });

    ReliefRanking explanation;
    for (const Relief& relief : all)
        (relief.problem.empty() ? explanation.ranked : explanation.unknown).push_back(relief);
    std::ranges::stable_sort(explanation.ranked, std::greater{}, &Relief::gain);
    return explanation;
}

ReliefRanking unexplained(const std::string& reason) {
    ReliefRanking explanation;
    for (const ReliefFacts& facts : reliefs) explanation.unknown.push_back({facts, 0, reason});
    return explanation;
}

void add_explanation(nlohmann::json& result, const ReliefRanking& explanation) {
    result["relief"] = nlohmann::json::array();
    for (const Relief& relief : explanation.ranked)
        result["relief"].push_back({{"kind", relief.facts.name}, {"gain", relief.gain}});
    for (const Relief& relief : explanation.unknown)
        result["relief_unknown"].push_back({{"kind", relief.facts.name}, {"reason", relief.problem}});
}

std::string explanation_text(const ReliefRanking& explanation) {
    Table table{{{"Relief"}, {"Time saved", true}, {"With"}}};
    std::vector<std::string> useless;
    for (const auto& [facts, gain, problem] : explanation.ranked) {
        if (gain == 0) {
            useless.emplace_back(facts.name);
        } else {
            table.rows.push_back({std::string(facts.name), percent(gain, 1), std::string(facts.with)});
        }
    }
    std::string text = table.rows.empty() ? "" : table_text(table);
    if (!useless.empty()) text += fmt::format("No time is saved by {}.\n", listed(useless, reliefs.size()));
    const auto& unknown = explanation.unknown;
    for (auto next = unknown.begin(); next != unknown.end();) {
        const std::string& problem = next->problem;
        std::vector<std::string> names;
        for (; next != unknown.end() && next->problem == problem; ++next)
            names.emplace_back(next->facts.name);
        text += fmt::format("Not measured for {}: {}.\n", listed(names, reliefs.size()), printable(problem));
    }
    return text;
}

std::string explanation_line(const ReliefRanking& explanation) {
    constexpr std::size_t most_named = 3;
    const auto& ranked = explanation.ranked;
    if (ranked.empty()) return "not measured: " + printable(explanation.unknown.at(0).problem);
    std::string line;
    for (std::size_t k = 0; k < std::min(most_named, ranked.size()) && ranked[k].gain > 0; ++k)
        line += fmt::format("{}{} {}{}", k == 0 ? "" : ", ", ranked[k].facts.name, k == 0 ? "saves " : "",
                            percent(ranked[k].gain, 1));
    return line.empty() ? "no relief saves time" : line;
}

}  // namespace stripesim
