#include "sim/gpu/gpu_tuning.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "sim/gpu/gpu_tables.hpp"
#include "sim/gpu/wording.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/json_text.hpp"

namespace stripesim {
namespace {

TriedCure try_cure(const GpuRun& run, const std::vector<std::size_t>& streams, const Cure& cure) {
    gpu::Workload workload = run.workload;
    for (const std::size_t index : streams) workload.streams[index].layout = cure.layout;
    const gpu::Counts counts = gpu::run_workload(run.chip.spec, workload);
    TriedCure tried{cure, 0, counts.channels_used(), counts.timing.cycles / run.chip.spec.cycles_per_ns()};
    for (const std::size_t index : streams)
        tried.conflict_degree = std::max(tried.conflict_degree, counts.streams[index].conflicts.degree);
    return tried;
}

Scenario without_expectations(Scenario scenario) {
    const auto root = std::make_shared<Value>(*scenario.root);
    std::erase_if(*root->as<Value::Table>(), [](const Value::Entry& entry) { return entry.key == "expect"; });
    scenario.root = root;
    return scenario;
}

std::string describe_cure(const Cure& cure, const gpu::GpuSpec& spec) {
    const gpu::Layout& layout = cure.layout;
    if (layout.padding > 0) {
        return fmt::format("Pad each row of {} bytes by {}, to a pitch of {}", layout.row_bytes,
                           layout.padding, layout.row_bytes + layout.padding);
    }
    return cure.by_tma && spec.tma ? describe_tma_mode(*spec.tma, layout.swizzle)
                                   : name_of(layout.swizzle) + " on byte addresses, as an XOR in the kernel";
}

std::string describe_conflicts(const GpuRun& run) {
    std::string text = describe_time(run.ns());
    if (const int degree = run.counts.conflicts().degree; degree > 0)
        text += fmt::format(", conflict degree {}", degree);
    if (run.uses_global_memory() && run.chip.spec.map.channels > 1) {
        text += fmt::format(", {} of {} channels", run.counts.channels_used(), run.chip.spec.map.channels);
    }
    return text;
}

std::string array_text(const GpuRun& run, const TunedArray& array) {
    std::vector<std::string> names;
    names.reserve(array.streams.size());
    for (const std::size_t index : array.streams) names.push_back("'" + run.stream_labels[index].name + "'");
    const gpu::Memory memory = run.workload.streams[array.streams.front()].memory;
    const std::string heading = printable(fmt::format("For {} in {} memory", listed(names), name_of(memory)));
    if (array.cures.empty()) return heading + ", no padding or swizzle helps.\n";

    const bool shared = memory == gpu::Memory::shared;
    Table table{{{""}, {shared ? "Conflict degree" : "Channels", true}, {"Time", true}, {"Layout"}}};
    for (const TriedCure& tried : array.cures) {
        table.rows.push_back({tried.applied ? "use" : "or",
                              std::to_string(shared ? tried.conflict_degree : tried.channels_used),
                              describe_time(tried.ns), describe_cure(tried.cure, run.chip.spec)});
    }
    return heading + ":\n" + table_text(table);
}

nlohmann::json cure_json(const TriedCure& tried, const gpu::GpuSpec& spec) {
    const gpu::Layout& layout = tried.cure.layout;
    nlohmann::json record{{"applied", tried.applied},
                          {"sentence", describe_cure(tried.cure, spec)},
                          {"conflict_degree", tried.conflict_degree},
                          {"channels_used", tried.channels_used},
                          {"ns", tried.ns}};
    if (layout.padding > 0) {
        record.update({{"padding", layout.padding}, {"row_bytes", layout.row_bytes}});
    } else {
        record["swizzle"] = {layout.swizzle.bits, layout.swizzle.base, layout.swizzle.shift};
    }
    return record;
}

double gain_of(const GpuTuning& tuning) {
    return tuning.after.ns() > 0 ? tuning.before.ns() / tuning.after.ns() : 1;
}

}  // namespace

GpuTuning tune_gpu(const Scenario& scenario) {
    GpuTuning tuning{run_gpu_scenario(scenario)};
    const GpuRun& before = tuning.before;
    for (const Finding& finding : before.findings) {
        if (finding.severity == Severity::error)
            throw UntunableScenario(InputError(finding.where, finding.message).what());
    }
    Settings settings;
    for (const ConflictedArray& array : find_cures(before)) {
        TunedArray& tuned = tuning.arrays.emplace_back(TunedArray{array.streams, {}});
        for (const Cure& cure : array.cures) {
            TriedCure tried = try_cure(before, array.streams, cure);
            // Fewer wavefronts are worth having even where something else sets the time.
            if (tried.conflict_degree != 1 && tried.ns >= before.ns()) continue;
            tried.applied = tuned.cures.empty();
            if (tried.applied) settings.insert(settings.end(), cure.settings.begin(), cure.settings.end());
            tuned.cures.push_back(std::move(tried));
        }
    }
    tuning.scenario = without_expectations(with_settings(scenario, settings));
    tuning.after = settings.empty() ? before : run_gpu_scenario(tuning.scenario);
    return tuning;
}

std::string tuning_text(const GpuTuning& tuning) {
    const GpuRun& before = tuning.before;
    std::string text = fmt::format("{}\n{}\n\n", printable(before.title),
                                   printable(describe_chip(chip_summary(before.chip))));
    for (const TunedArray& array : tuning.arrays) text += array_text(before, array) + '\n';
    if (tuning.arrays.empty()) {
        text += fmt::format("No stream has a conflict to remove: {}.\n", describe_conflicts(before));
        if (!before.workload.tiles.empty())
            text += "To weigh the shapes of tiles, use 'stripesim compare' with --vary.\n";
    } else {
        text += fmt::format("Before  {}\nAfter   {}\nGain    {:.2f}x\n", describe_conflicts(before),
                            describe_conflicts(tuning.after), gain_of(tuning));
    }
    return text + gpu_caveat + '\n';
}

std::string tuning_json(const GpuTuning& tuning) {
    auto arrays = nlohmann::json::array();
    for (const TunedArray& array : tuning.arrays) {
        auto cures = nlohmann::json::array();
        for (const TriedCure& tried : array.cures) cures.push_back(cure_json(tried, tuning.before.chip.spec));
        arrays.push_back({{"streams", array.streams}, {"cures", cures}});
    }
    return json_text({{"format", json_format},
                      {"gain", gain_of(tuning)},
                      {"arrays", arrays},
                      {"before", result_json(tuning.before)},
                      {"after", result_json(tuning.after)}});
}

}  // namespace stripesim
