#include "sim/replay/script.hpp"

#include <fmt/core.h>

#include "sim/replay/signals.hpp"
#include "sim/support/input_error.hpp"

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

/// `target` is the record itself, or the earlier one that latched its state.
Transfer transfer_for(const TraceRecord& record, const TraceRecord& target, CallKind kind) {
    Transfer transfer;
    transfer.kind = transfer_kind(kind);
    transfer.multicast = kind == CallKind::read ? std::nullopt : target.multicast;
    transfer.remote = transfer.multicast ? transfer.multicast->start : target.remote.value_or(NocCoord{});
    const bool one_word =
        (kind != CallKind::read && kind != CallKind::write) || record.type.starts_with("SEMAPHORE");
    transfer.bytes = one_word ? 4 : record.bytes > 0 ? record.bytes : target.bytes;
    transfer.vc =
        static_cast<std::uint8_t>(record.vc.value_or(transfer.multicast ? multicast_vc : unicast_vc));
    return transfer;
}

Script script_for(const Trace& trace, const RiscTrace& risc, const SoftwareTime& software,
                  std::uint32_t l1_bytes) {
    Script script{risc.tile, risc.processor, risc.records.front().timestamp, {}};
    const TraceRecord* read_state = nullptr;
    const TraceRecord* write_state = nullptr;
    bool in_burst = false;
    for (const TraceRecord& record : risc.records) {
        const CallKind kind = record.kind;
        ScriptStep step{kind, software.of(risc, script.steps.size(), in_burst), record.noc, {}, {}};
        if (kind == CallKind::set_read_state) read_state = &record;
        if (kind == CallKind::set_write_state) write_state = &record;
        if (is_barrier(kind)) in_burst = false;
        if (is_transfer(kind)) {
            const TraceRecord* latched = kind == CallKind::read ? read_state : write_state;
            const TraceRecord& target =
                record.remote || record.multicast || latched == nullptr ? record : *latched;
            step.transfer = transfer_for(record, target, kind);
            step.transfer.issuer.processor = risc.processor;
            if (step.transfer.bytes == 0 && latched != nullptr) step.transfer.bytes = latched->bytes;
            if (!target.remote && !step.transfer.multicast) {
                throw InputError({trace.file}, fmt::format("record {}: this {} has no 'dx' and 'dy'",
                                                           record.number, record.type));
            }
            if (step.transfer.bytes > l1_bytes) {
                throw InputError({trace.file}, fmt::format("record {}: it moves {} bytes, and L1 holds {}",
                                                           record.number, step.transfer.bytes, l1_bytes));
            }
            in_burst = true;
        }
        script.steps.push_back(std::move(step));
    }
    return script;
}

}  // namespace

Scripts write_scripts(const Trace& trace, const FloorPlan& floor_plan, std::uint32_t l1_bytes) {
    const SoftwareTime software(trace);
    Scripts scripts;
    for (const RiscTrace& risc : trace.riscs)
        scripts.riscs.push_back(script_for(trace, risc, software, l1_bytes));
    pair_signals(trace, floor_plan, software.plain_call(), scripts);
    return scripts;
}

}  // namespace stripesim
