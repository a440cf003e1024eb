#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "sim/input/scenario.hpp"
#include "sim/report/html/markup.hpp"
#include "sim/report/json/summary.hpp"
#include "sim/report/run_report.hpp"
#include "sim/report/table.hpp"

// All that the rest of the program sees of GPUs. What takes a scenario throws `InputError`.
namespace stripesim {

inline constexpr const char* gpu_caveat =
    "GPU counts follow the vendors' rules. GPU times are relative, and not calibrated against a card.";

bool is_gpu_scenario(const Scenario& scenario);

/// Every constant of the scenario's chip, as text.
std::string gpu_constants(const Scenario& scenario);

RunReport run_gpu(const Scenario& scenario);

/// The paddings and swizzles that cure a scenario's conflicts, as `tune` gives them.
struct GpuAdvice {
    Scenario scenario;
    std::string text;
    std::string json;
};

/// Throws `UntunableScenario` if the scenario has an error finding.
GpuAdvice advise_gpu(const Scenario& scenario);

/// The shipped presets.
Table gpu_presets_table();

/// If the summary is a GPU's, takes its counts from the JSON that it was made from.
void keep_gpu_counts(Summary& summary, const nlohmann::json& fields);

std::vector<CountColumn> gpu_count_columns();

/// How busy a case's channels and banks were, on one scale with the others.
Html gpu_strips(const Summary& summary, const std::vector<const Summary*>& all);
inline constexpr const char* gpu_strips_caption =
    "How busy each channel was, and the words that each bank of shared memory served, on one scale.";

}  // namespace stripesim
