#include "sim/study/tune/capture_search.hpp"

#include <fmt/format.h>

#include "sim/device/capture/capture.hpp"
#include "sim/device/capture/cb_depth.hpp"
#include "sim/machine/policies/port_policies.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

using CbFactors = std::map<int, std::uint32_t>;

constexpr std::array tried_depths{2U, 4U};
/// Less is not worth the L1, or a change to the program.
constexpr double least_useful_speed_up = 1.01;

Trial with_change(Trial trial, const std::string& kind, std::string text, const Setting& setting) {
    trial.name = setting.key + '=' + setting.value;
    trial.params.push_back(setting);
    trial.changes.push_back({kind, std::move(text), {setting}});
    return trial;
}

Trial with_cb_depths(const Trial& start, const CbFactors& factors, const CbFactors& sizes) {
    std::vector<std::string> keys;
    std::vector<std::string> steps;
    for (const auto& [index, factor] : factors) {
        keys.push_back(fmt::format("cb{}={}", index, factor));
        steps.push_back(fmt::format("CB {} from {} to {} bytes", index, with_commas(sizes.at(index)),
                                    with_commas(std::int64_t{sizes.at(index)} * factor)));
    }
    return with_change(start, "cb-depth", fmt::format("Raise the total_size of {}.", fmt::join(steps, ", ")),
                       {"cb_depth", fmt::format("{{{}}}", fmt::join(keys, ","))});
}

/// Each CB alone shows whether the kernels can take it deeper. Those that can are then deepened together,
/// since a pipeline may gain nothing until all its stages have room.
Trial deepen_captured_cbs(const Trial& start, const CbFactors& sizes, Trials& trials) {
    Trial best = start;
    const auto measure = [&](const std::vector<CbFactors>& choices) {
        std::vector<Trial> batch;
        batch.reserve(choices.size());
        for (const CbFactors& factors : choices) batch.push_back(with_cb_depths(start, factors, sizes));
        auto measured = trials.measure(batch);
        for (const std::optional<Trial>& trial : measured) {
            if (!trial || trials.tuning().speed_up(*trial, best) < least_useful_speed_up) continue;
            best = *trial;
            trials.offer(best);
        }
        return measured;
    };
    for (const std::uint32_t depth : tried_depths) {
        std::vector<CbFactors> alone;
        for (const auto& [index, size] : sizes) alone.push_back({{index, depth}});
        CbFactors together;
        for (std::size_t next = 0; const auto& trial : measure(alone)) {
            if (trial) together.merge(alone[next]);
            ++next;
        }
        if (together.size() > 1) measure({together});
    }
    return best;
}

void try_port_policies(const Trial& start, const Capture& capture, Trials& trials) {
    std::vector<Trial> batch;
    for (const PortPolicy& policy : port_policies(capture.chip.floor_plan)) {
        // The tables are tt-metal's own, each for its firmware.
        if (capture.chip.floor_plan.port_tables.contains(policy.name)) continue;
        batch.push_back(with_change(
            start, "port-table",
            fmt::format("Fill the firmware's dram_bank_to_noc_xy by the policy '{}'.", policy.name),
            {"port", policy.name}));
        batch.back().needs_port_table = true;
    }
    trials.run(batch);
}

}  // namespace

void search_capture(const TuneRequest& request, const Trial& start, Trials& trials) {
    Tuning& tuning = trials.tuning();
    const Capture capture = load_capture(with_settings(tuning.scenario, {{"capture.cb_depth", "1"}}));
    const CbFactors sizes = movable_cbs(capture);
    // Those trials, those of all CBs together, and the port policies.
    trials.allow(static_cast<int>((sizes.size() + 1) * tried_depths.size() +
                                  port_policies(capture.chip.floor_plan).size()));
    trials.begin_stage(1);
    Trial best = start;
    if (request.knobs && !trials.is_given({"cb_depth", ""})) best = deepen_captured_cbs(start, sizes, trials);
    if (!capture.dram_users.empty() && !trials.is_given({"port", ""}))
        try_port_policies(best, capture, trials);

    if (!tuning.best.summary.bottleneck.advice.empty())
        tuning.notes.push_back(tuning.best.summary.bottleneck.advice);
    tuning.notes.emplace_back(
        "A capture's cores, NoCs, page sizes and order of banks are compiled in, and were not searched. "
        "Change "
        "them in the program; 'stripesim run --explain' says what each limit costs.");
}

}  // namespace stripesim
