#include "sim/replay/signals.hpp"

#include <algorithm>

#include "models/noc/routes.hpp"

namespace stripesim {
namespace {

struct Signal {
    Cycle recorded = 0;
    std::size_t id = 0;
    const Script* giver = nullptr;
};

std::vector<NocCoord> tiles_signalled(const Script& script, const ScriptStep& step,
                                      const std::array<Routes, noc_count>& routes) {
    if (step.kind == CallKind::semaphore_set) return {script.tile};
    // The profiler rounds a write of one word up to a chunk.
    const bool one_word = step.transfer.bytes == 4 || step.transfer.bytes == profiler_chunk_bytes;
    if (!is_transfer(step.kind) || step.kind == CallKind::read || !one_word) return {};
    if (!step.transfer.multicast) return {step.transfer.remote};
    auto tiles = routes[static_cast<std::size_t>(step.noc)].tiles_in(*step.transfer.multicast);
    if (!step.transfer.loopback) std::erase(tiles, script.tile);
    return tiles;
}

void pair_waits(const RiscTrace& risc, Script& script, std::vector<Signal> signals, Cycle plain_call) {
    std::erase_if(signals, [&](const Signal& signal) { return signal.giver == &script; });
    std::ranges::stable_sort(signals, {}, &Signal::recorded);
    auto next = signals.begin();
    for (std::size_t index = 0; index + 1 < script.steps.size(); ++index) {
        ScriptStep& step = script.steps[index];
        if (step.kind != CallKind::semaphore_wait) continue;
        const Cycle end = risc.records[index + 1].timestamp;
        const Cycle gap = end - risc.records[index].timestamp;
        const bool waited = gap > 4 * plain_call;
        for (; next != signals.end() && (next->recorded <= end || (waited && step.signals.empty())); ++next) {
            step.signals.push_back(next->id);
        }
        // What released it is not in the trace, so its time can only be taken as recorded.
        if (step.signals.empty()) step.time = {0, gap};
    }
}

}  // namespace

void pair_signals(const Trace& trace, const FloorPlan& floor_plan, Cycle plain_call, Scripts& scripts) {
    const std::array routes{Routes(floor_plan.width(), floor_plan.height(), 0),
                            Routes(floor_plan.width(), floor_plan.height(), 1)};
    std::map<NocCoord, std::vector<Signal>> by_tile;
    for (std::size_t risc = 0; Script & script : scripts.riscs) {
        for (std::size_t index = 0; ScriptStep & step : script.steps) {
            const Signal signal{trace.riscs[risc].records[index++].timestamp, scripts.signal_count, &script};
            const auto tiles = tiles_signalled(script, step, routes);
            for (const NocCoord tile : tiles) by_tile[tile].push_back(signal);
            if (!tiles.empty()) step.signals = {scripts.signal_count++};
        }
        ++risc;
    }
    for (std::size_t risc = 0; Script & script : scripts.riscs) {
        pair_waits(trace.riscs[risc++], script, by_tile[script.tile], plain_call);
    }
}

}  // namespace stripesim
