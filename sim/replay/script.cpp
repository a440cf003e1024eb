#include "sim/replay/script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "models/noc/routes.hpp"

namespace stripesim {
namespace {

constexpr int unicast_vc = 1;
constexpr int multicast_vc = 4;

TransferKind transfer_kind(CallKind kind) {
    switch (kind) {
        case CallKind::read: return TransferKind::read;
        case CallKind::inline_write: return TransferKind::inline_write;
        case CallKind::increment: return TransferKind::atomic_increment;
        default: return TransferKind::write;
    }
}

Transfer transfer_for(const TraceRecord& record, const RiscTrace& risc) {
    Transfer transfer;
    transfer.kind = transfer_kind(record.call.kind);
    transfer.multicast = record.multicast;
    transfer.remote = record.multicast ? record.multicast->start : record.remote.value_or(NocCoord{});
    // Whether a multicast includes its sender is not recorded, but one to the sender alone must.
    transfer.loopback = record.multicast == Rectangle{risc.tile, risc.tile};
    transfer.bytes = record.bytes;
    transfer.vc = static_cast<std::uint8_t>(record.vc.value_or(record.multicast ? multicast_vc : unicast_vc));
    transfer.issuer.processor = risc.processor;
    return transfer;
}

Script script_for(const Trace& trace, const RiscTrace& risc, const SoftwareTime& software,
                  std::uint32_t l1_bytes) {
    Script script{risc.tile, risc.processor, risc.records.front().timestamp, {}};
    bool in_burst = false;
    for (const TraceRecord& record : risc.records) {
        const CallKind kind = record.call.kind;
        const std::size_t position = script.steps.size();
        ScriptStep step{kind, software.of(risc, position, in_burst),  record.noc, {},
                        {},   record.awaits_before.value_or(position)};
        if (is_barrier(kind) && !record.awaits_before) in_burst = false;
        if (is_transfer(kind)) {
            if (record.bytes > l1_bytes)
                refuse_record(trace, record,
                              fmt::format("it moves {} bytes, and L1 holds {}", record.bytes, l1_bytes));
            step.transfer = transfer_for(record, risc);
            in_burst = true;
        }
        script.steps.push_back(std::move(step));
    }
    return script;
}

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

/// Decides which calls each semaphore wait was waiting for, since a trace has no semaphore ids. A signal is
/// the other RISC's set, or an increment or one-word write that reaches the core. A wait takes those that
/// were recorded before it ended and that no earlier wait took. If there are none and it did wait, it takes
/// the next.
void pair_signals(const Trace& trace, const FloorPlan& floor_plan, Cycle plain_call, Scripts& scripts) {
    const std::array routes{Routes(floor_plan.width(), floor_plan.height(), 0),
                            Routes(floor_plan.width(), floor_plan.height(), 1)};
    std::map<NocCoord, std::vector<Signal>> by_tile;
    std::size_t signal_count = 0;
    for (std::size_t risc = 0; Script & script : scripts) {
        for (std::size_t index = 0; ScriptStep & step : script.steps) {
            const Signal signal{trace.riscs[risc].records[index++].timestamp, signal_count, &script};
            const auto tiles = tiles_signalled(script, step, routes);
            for (const NocCoord tile : tiles) by_tile[tile].push_back(signal);
            if (!tiles.empty()) step.signals = {signal_count++};
        }
        ++risc;
    }
    for (std::size_t risc = 0; Script & script : scripts) {
        pair_waits(trace.riscs[risc++], script, by_tile[script.tile], plain_call);
    }
}

}  // namespace

Scripts write_scripts(const Trace& trace, const FloorPlan& floor_plan, const ChipSpec& chip) {
    const SoftwareTime software(trace, chip.noc.packet_bytes);
    Scripts scripts;
    for (const RiscTrace& risc : trace.riscs)
        scripts.push_back(script_for(trace, risc, software, chip.tensix.l1_bytes));
    pair_signals(trace, floor_plan, software.plain_call(), scripts);
    return scripts;
}

}  // namespace stripesim
