#include "sim/study/tune/tune_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <string>

#include "sim/observe/json_lists.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/table.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/study/tune/host_table.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/json_text.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {
namespace {

Scenario best_scenario(const Tuning& tuning) {
    return with_settings(tuning.scenario, tuning.best.settings_over({}));
}

std::string gain_text(double speed_up) { return fmt::format("{:+.1f}%", 100 * (speed_up - 1)); }

/// Such as "+0.4% over the scenario as given (a tie)".
std::string gain_over(const Tuning& tuning, const Trial& trial, const Trial& other, const char* name) {
    return fmt::format("{} over {}{}", gain_text(tuning.speed_up(trial, other)), name,
                       tuning.ties(trial, other) ? " (a tie)" : "");
}

/// The bound holds for any trial with the params that `--vary` chose. Those can change the work.
bool is_like_best(const Trial& trial, const Tuning& tuning) {
    const auto varied = [](const Trial& any) {
        return !any.changes.empty() && any.changes[0].kind == "param" ? any.changes[0].settings : Settings{};
    };
    return varied(trial) == varied(tuning.best);
}

Table trials_table(const Tuning& tuning) {
    const bool steady = tuning.given.summary.window_cycles > 0;
    Table table{
        {{"Placement"}, {"GB/s", true}, {"Gain", true}, {"Of the bound", true}, {"Shared rows", true}}};
    if (!steady) table.columns.push_back({"Cycles", true});
    if (tuning.best.spread) table.columns.push_back({"Range", true});
    const auto add = [&](const std::string& name, const Trial& trial) {
        const bool bounded = tuning.bound && is_like_best(trial, tuning);
        table.rows.push_back({name, figure(trial.summary.gbps),
                              gain_text(tuning.speed_up(trial, tuning.given)),
                              bounded ? percent(trial.summary.gbps / tuning.bound->gbps) : "",
                              std::to_string(trial.summary.shared_rows)});
        if (!steady) table.rows.back().emplace_back(with_commas(trial.summary.cycles));
        if (tuning.best.spread && trial.spread)
            table.rows.back().emplace_back(range_text(*trial.spread, tuning.measure()));
    };
    add("As given", tuning.given);
    if (tuning.next_to_banks) add("tt-metal's readers next to banks", *tuning.next_to_banks);
    if (tuning.built_in) add("Best built-in: " + tuning.built_in->name, *tuning.built_in);
    add(tuning.best.needs_port_table ? "Tuned, with a port table" : "Tuned", tuning.best);
    if (tuning.with_ports) add("With a port table too", *tuning.with_ports);
    return table;
}

std::string changes_text(const Tuning& tuning) {
    Table table{{{"Gain", true}, {"Kind"}, {"What to change"}}};
    for (const Change& change : tuning.best.changes)
        table.rows.push_back({gain_text(change.speed_up), change.kind, change.text});
    std::string text = table.rows.empty() ? "Nothing to change was found.\n" : table_text(table);
    if (tuning.with_ports) {
        text += fmt::format(
            "Apart from these, a port table gives {}. tt-metal's API takes none; --ports prints it.\n",
            gain_over(tuning, *tuning.with_ports, tuning.best, "the tuned placement"));
    }
    return text;
}

/// The most by which the bound lets anything beat the best built-in policy.
std::optional<double> headroom(const Tuning& tuning) {
    const Trial& baseline = tuning.built_in ? *tuning.built_in : tuning.given;
    if (!tuning.bound || baseline.summary.gbps <= 0 || !is_like_best(baseline, tuning)) return std::nullopt;
    return std::max(0.0, tuning.bound->gbps / baseline.summary.gbps - 1);
}

nlohmann::json settings_json(const Settings& settings) {
    nlohmann::json json = nlohmann::json::object();
    for (const Setting& setting : settings) json[setting.key] = setting.value;
    return json;
}

nlohmann::json change_json(const Change& change) {
    return {{"kind", change.kind},
            {"change", change.text},
            {"speed_up", change.speed_up},
            {"settings", settings_json(change.settings)}};
}

nlohmann::json trial_json(const Trial& trial) {
    return {{"name", trial.name},
            {"gbps", trial.summary.gbps},
            {"cycles", trial.summary.cycles},
            {"ns", trial.summary.ns},
            {"shared_rows", trial.summary.shared_rows},
            {"spread", trial.spread ? nlohmann::json(*trial.spread) : nlohmann::json()},
            {"needs_port_table", trial.needs_port_table},
            {"changes", json_list(trial.changes, change_json)},
            {"settings", settings_json(trial.settings_over({}))}};
}

nlohmann::json trial_json(const std::optional<Trial>& trial) {
    return trial ? trial_json(*trial) : nlohmann::json();
}

std::string best_host_table(const Tuning& tuning) {
    return tuning.dram_entries.empty() ? "" : host_table(place(best_scenario(tuning)), tuning.dram_entries);
}

std::string best_api_table(const Tuning& tuning) {
    return tuning.best.placement.empty() ? "" : api_table(place(best_scenario(tuning)));
}

}  // namespace

std::string tuned_scenario(const Tuning& tuning) {
    std::vector<Expectation> kept = tuning.best.met;
    // With other params a figure, which may be an expression over them, is not the one that was met.
    if (!tuning.best.params.empty())
        std::erase_if(kept, [](const Expectation& met) { return !met.metric.empty(); });
    const Summary& best = tuning.best.summary;
    return fmt::format("# Found by stripesim tune: {} GB/s over {} cycles.\n", figure(best.gbps),
                       with_commas(best.window_cycles > 0 ? best.window_cycles : best.cycles)) +
           portable_scenario_text(with_expectations(best_scenario(tuning), kept));
}

std::string tuning_progress(const Tuning& tuning) {
    return fmt::format("After {}: {} GB/s, {} ({})", counted(tuning.simulations, "simulation"),
                       figure(tuning.best.summary.gbps),
                       gain_text(tuning.speed_up(tuning.best, tuning.given)), printable(tuning.best.name));
}

std::string tuning_text(const Tuning& tuning) {
    const Summary& best = tuning.best.summary;
    std::string text = printable(best.title) + "\n\n" + table_text(trials_table(tuning)) + '\n';
    text += "Gain: " + gain_over(tuning, tuning.best, tuning.given, "the scenario as given");
    if (tuning.built_in)
        text += " and " + gain_over(tuning, tuning.best, *tuning.built_in, "the best built-in policy");
    text += fmt::format(", in {}.\n", counted(tuning.simulations, "simulation"));
    if (tuning.bound) {
        text += fmt::format("Physical bound: {} GB/s, set by {}. The tuned placement is {} below it.\n",
                            figure(tuning.bound->gbps), tuning.bound->cause,
                            percent(1 - best.gbps / tuning.bound->gbps, 1));
    }
    const bool beats = tuning.built_in && tuning.speed_up(tuning.best, *tuning.built_in) > 1 &&
                       !tuning.ties(tuning.best, *tuning.built_in);
    if (tuning.every_layout_tried) {
        text += "Every layout that tune may choose here was simulated, so none is better.\n";
    } else if (const auto most = headroom(tuning); most && tuning.built_in && !beats) {
        text += fmt::format("By that bound, nothing can beat the best built-in policy by more than {}.\n",
                            percent(*most, 1));
    }
    text += fmt::format("Bottleneck ({}): {}\n", best.bottleneck.kind, printable(best.bottleneck.sentence));
    for (const std::string& note : tuning.notes) text += note + '\n';
    if (tuning.rejected > 0) {
        text += fmt::format("Left out: {} with an error or wrong data. The first was {}\n",
                            counted(tuning.rejected, "trial"), printable(tuning.first_rejection));
    }
    text += '\n' + changes_text(tuning);
    const std::string table = tuning.best.needs_port_table ? best_host_table(tuning) : best_api_table(tuning);
    return table.empty() ? text : text + "\nFor host code:\n\n" + table;
}

std::string tuning_json(const Tuning& tuning) {
    nlohmann::json json{{"format", json_format},
                        {"given", trial_json(tuning.given)},
                        {"next_to_banks", trial_json(tuning.next_to_banks)},
                        {"built_in", trial_json(tuning.built_in)},
                        {"with_ports", trial_json(tuning.with_ports)},
                        {"best", trial_json(tuning.best)},
                        {"speed_up", tuning.speed_up(tuning.best, tuning.given)},
                        {"ties_with_given", tuning.ties(tuning.best, tuning.given)},
                        {"ties_with_built_in", tuning.built_in && tuning.ties(tuning.best, *tuning.built_in)},
                        {"bound", nullptr},
                        {"simulations", tuning.simulations},
                        {"every_layout_tried", tuning.every_layout_tried},
                        {"rejected", tuning.rejected},
                        {"notes", tuning.notes},
                        {"api_table", best_api_table(tuning)},
                        {"host_table", best_host_table(tuning)}};
    if (tuning.bound) json["bound"] = {{"gbps", tuning.bound->gbps}, {"cause", tuning.bound->cause}};
    if (const auto most = headroom(tuning)) json["headroom"] = *most;
    return json_text(json);
}

}  // namespace stripesim
