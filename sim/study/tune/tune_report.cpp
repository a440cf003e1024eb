#include "sim/study/tune/tune_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/table.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/scenario/place/program.hpp"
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
std::string gain_over(const Tuning& tuning, const Trial& other, const char* name) {
    return fmt::format("{} over {}{}", gain_text(tuning.speed_up(tuning.best, other)), name,
                       tuning.ties(tuning.best, other) ? " (a tie)" : "");
}

Table trials_table(const Tuning& tuning) {
    const bool steady = tuning.given.summary.window_cycles > 0;
    Table table{
        {{"Placement"}, {"GB/s", true}, {"Gain", true}, {"Of the bound", true}, {"Shared rows", true}}};
    if (!steady) table.columns.push_back({"Cycles", true});
    if (tuning.best.spread) table.columns.push_back({"Range", true});
    const auto add = [&](const std::string& name, const Trial& trial) {
        const bool bounded = tuning.bound && trial.params == tuning.best.params;
        table.rows.push_back({name, figure(trial.summary.gbps),
                              gain_text(tuning.speed_up(trial, tuning.given)),
                              bounded ? percent(trial.summary.gbps / tuning.bound->gbps) : "",
                              std::to_string(trial.summary.shared_rows)});
        if (!steady) table.rows.back().emplace_back(with_commas(trial.summary.cycles));
        if (tuning.best.spread && trial.spread)
            table.rows.back().emplace_back(range_text(*trial.spread, tuning.measure()));
    };
    add("As given", tuning.given);
    if (tuning.built_in) add("Best built-in: " + tuning.built_in->name, *tuning.built_in);
    add("Tuned", tuning.best);
    return table;
}

nlohmann::json trial_json(const Trial& trial) {
    nlohmann::json settings = nlohmann::json::object();
    for (const Setting& setting : trial.settings_over({})) settings[setting.key] = setting.value;
    return {{"name", trial.name},
            {"gbps", trial.summary.gbps},
            {"cycles", trial.summary.cycles},
            {"ns", trial.summary.ns},
            {"shared_rows", trial.summary.shared_rows},
            {"spread", trial.spread ? nlohmann::json(*trial.spread) : nlohmann::json()},
            {"settings", settings}};
}

std::string translated_pair(const FloorPlan& plan, NocCoord tile, int noc) {
    const TranslatedCoord at = plan.to_translated(tile, noc);
    return fmt::format("{{{:2}, {:2}}}", at.x, at.y);
}

std::string endpoint_pair(const FloorPlan& plan, const KernelCore& risc, std::size_t bank, int noc) {
    return translated_pair(plan, plan.banks()[bank].ports[static_cast<std::size_t>(risc.ports[bank])], noc);
}

std::string host_row(const FloorPlan& plan, const Kernel& kernel, const KernelCore& risc, bool every_bank) {
    std::string row =
        fmt::format("    {{{}, {}, ", translated_pair(plan, plan.to_noc(risc.core), kernel.noc), kernel.noc);
    if (risc.bank) row += fmt::format("{:2}, ", *risc.bank);
    if (every_bank) {
        for (std::size_t bank = 0; bank < risc.ports.size(); ++bank)
            row += (bank == 0 ? "{" : ", ") + endpoint_pair(plan, risc, bank, kernel.noc);
        row += '}';
    } else {
        row += endpoint_pair(plan, risc, static_cast<std::size_t>(risc.bank.value()), kernel.noc);
    }
    return row + fmt::format("}},  // logical ({}, {})\n", risc.core.x, risc.core.y);
}

/// C++ arrays with each core's NoC, bank and DRAM endpoints, in translated coordinates, for the `[[kernels]]`
/// in `entries`. Those that map to true get an endpoint for every bank, and the rest for their own.
std::string host_table(const Program& program, const std::map<std::size_t, bool>& entries) {
    const FloorPlan plan(program.chip.floor_plan);
    std::string text = "struct Xy { uint32_t x, y; };  // as get_noc_addr takes them on the row's NoC\n";
    for (const auto& [entry, every_bank] : entries) {
        std::string heading;
        std::string rows;
        for (const Kernel& kernel : program.kernels) {
            if (kernel.entry != entry) continue;
            heading = fmt::format(
                "constexpr struct {{ Xy core; uint32_t noc; {}Xy {}; }} kernel_{}[] = {{  // \"{}\"\n",
                kernel.cores[0].bank ? "uint32_t bank; " : "",
                every_bank ? fmt::format("endpoint_of_bank[{}]", plan.banks().size()) : "endpoint", entry,
                printable(kernel.source.filename().string()));
            for (const KernelCore& risc : kernel.cores) rows += host_row(plan, kernel, risc, every_bank);
        }
        text += heading + rows + "};\n";
    }
    return text;
}

std::string best_host_table(const Tuning& tuning) {
    return tuning.dram_entries.empty() ? "" : host_table(place(best_scenario(tuning)), tuning.dram_entries);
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
    text += "Gain: " + gain_over(tuning, tuning.given, "the scenario as given");
    if (tuning.built_in) text += " and " + gain_over(tuning, *tuning.built_in, "the best built-in policy");
    text += fmt::format(", in {}.\n", counted(tuning.simulations, "simulation"));
    for (const Setting& param : tuning.best.params)
        text += printable(fmt::format("Chosen: {} = {}", param.key, param.value)) + '\n';
    if (tuning.bound) {
        text += fmt::format("Physical bound: {} GB/s, set by {}. The tuned placement is {} below it.\n",
                            figure(tuning.bound->gbps), tuning.bound->cause,
                            percent(1 - best.gbps / tuning.bound->gbps, 1));
    }
    text += fmt::format("Bottleneck ({}): {}\n", best.bottleneck.kind, printable(best.bottleneck.sentence));
    for (const std::string& note : tuning.notes) text += note + '\n';
    if (tuning.rejected > 0) {
        text += fmt::format("Left out: {} with an error or wrong data. The first was {}\n",
                            counted(tuning.rejected, "trial"), printable(tuning.first_rejection));
    }
    const std::string table = best_host_table(tuning);
    return table.empty() ? text : text + "\nFor host code:\n\n" + table;
}

std::string tuning_json(const Tuning& tuning) {
    nlohmann::json json{{"format", json_format},
                        {"given", trial_json(tuning.given)},
                        {"built_in", tuning.built_in ? trial_json(*tuning.built_in) : nlohmann::json()},
                        {"best", trial_json(tuning.best)},
                        {"speed_up", tuning.speed_up(tuning.best, tuning.given)},
                        {"ties_with_given", tuning.ties(tuning.best, tuning.given)},
                        {"ties_with_built_in", tuning.built_in && tuning.ties(tuning.best, *tuning.built_in)},
                        {"bound", nullptr},
                        {"simulations", tuning.simulations},
                        {"rejected", tuning.rejected},
                        {"notes", tuning.notes},
                        {"host_table", best_host_table(tuning)}};
    if (tuning.bound) json["bound"] = {{"gbps", tuning.bound->gbps}, {"cause", tuning.bound->cause}};
    return json_text(json);
}

}  // namespace stripesim
