#include "sim/replay/script.hpp"

#include <fmt/core.h>

#include "sim/replay/signals.hpp"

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

}  // namespace

Scripts write_scripts(const Trace& trace, const FloorPlan& floor_plan, const ChipSpec& chip) {
    const SoftwareTime software(trace, chip.noc.packet_bytes);
    Scripts scripts;
    for (const RiscTrace& risc : trace.riscs)
        scripts.riscs.push_back(script_for(trace, risc, software, chip.tensix.l1_bytes));
    pair_signals(trace, floor_plan, software.plain_call(), scripts);
    return scripts;
}

}  // namespace stripesim
