#include "sim/gpu/gpu.hpp"

#include <nlohmann/json.hpp>

#include "sim/gpu/gpu_tables.hpp"
#include "sim/gpu/gpu_tuning.hpp"
#include "sim/gpu/wording.hpp"

namespace stripesim {

std::string gpu_constants(const Scenario& scenario) { return setting_text(gpu_chip_of(scenario).constants); }

RunReport run_gpu(const Scenario& scenario) {
    const auto run = std::make_shared<const GpuRun>(run_gpu_scenario(scenario));
    return {run->findings, [run] { return result_json(*run); },
            [run](bool /*verbose*/) { return run_text(*run); },
            [run](const std::string& expected) { return run_page(*run, expected); }, nullptr};
}

GpuAdvice advise_gpu(const Scenario& scenario) {
    const GpuTuning tuning = tune_gpu(scenario);
    std::string text = tuning_text(tuning);
    std::string json = tuning_json(tuning);
    return {tuning.scenario, std::move(text), std::move(json)};
}

Table gpu_presets_table() {
    Table gpus{{{"GPU"}, {"Channels", true}, {"Tiles go as"}, {"Channel map"}}};
    for (const std::string& name : shipped_presets(ChipFamily::gpu)) {
        const GpuChip chip = load_gpu_chip(name);
        const auto kind = gpu::message_kind(chip.spec);
        gpus.rows.push_back(
            {name, std::to_string(chip.spec.map.channels), kind ? name_of(*kind) : "", chip.note});
    }
    return gpus;
}

}  // namespace stripesim
