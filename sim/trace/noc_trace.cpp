#include <fmt/core.h>

#include <algorithm>

#include "sim/result/names.hpp"
#include "sim/trace/traces.hpp"

namespace stripesim {
namespace {

const char* record_type(const Transfer& transfer) {
    if (transfer.multicast) return "WRITE_MULTICAST";
    constexpr std::array types{"READ", "WRITE_", "WRITE_INLINE", "SEMAPHORE_INC"};
    return types.at(static_cast<std::size_t>(transfer.kind));
}

std::string target_fields(const Transfer& transfer) {
    if (!transfer.multicast) return fmt::format(R"("dx":{},"dy":{})", transfer.remote.x, transfer.remote.y);
    const auto& [start, end] = *transfer.multicast;
    return fmt::format(R"("mcast_start_x":{},"mcast_start_y":{},"mcast_end_x":{},"mcast_end_y":{})", start.x,
                       start.y, end.x, end.y);
}

/// Writes one RISC's records in the order of their time.
class RiscRecords {
public:
    RiscRecords(const RiscResult& risc, std::string& text) : risc_(risc), text_(text), noc_(risc.noc) {}

    void add_kernel_zone(const char* phase, Cycle cycle) {
        add(fmt::format(R"("zone":"{}-KERNEL","zone_phase":"{}")", name_of(risc_.processor), phase), cycle);
    }

    void add_transfer(const TransferSpan& span) {
        const Transfer& transfer = span.transfer;
        const bool read = transfer.kind == TransferKind::read;
        noc_ = transfer.noc;
        if (read) reads_done_ = std::max(reads_done_, span.completed);
        if (transfer.kind == TransferKind::write && !transfer.posted)
            writes_done_ = std::max(writes_done_, span.completed);
        // The profiler stamps a call as it is entered, before any wait for the command buffer.
        add(fmt::format(R"("type":"{}","noc":"NOC_{}","vc":{},{},"num_bytes":{})", record_type(transfer),
                        noc_, read || !transfer.static_vc ? -1 : int{transfer.vc}, target_fields(transfer),
                        transfer.bytes),
            transfer.issued - niu_wait_);
    }

    /// The format has no record for a wait on a CB, or for a barrier on only some of the transfers in flight.
    /// Like software, those show as a gap.
    void add_wait(const ActivitySpan& wait) {
        if (wait.activity == Activity::niu) niu_wait_ += wait.end - wait.start;
        if (wait.activity == Activity::write_flush) add_call("WRITE_FLUSH", wait.start);
        if (wait.activity == Activity::semaphore) add_call("SEMAPHORE_WAIT", wait.start);
        if (wait.activity == Activity::read_barrier && reads_done_ <= wait.end) add_barrier("READ", wait);
        if (wait.activity == Activity::write_barrier && writes_done_ <= wait.end) add_barrier("WRITE", wait);
    }

private:
    void add_barrier(const std::string& kind, const ActivitySpan& wait) {
        add_call(kind + "_BARRIER_START", wait.start);
        add_call(kind + "_BARRIER_END", wait.end);
    }

    void add_call(const std::string& type, Cycle cycle) {
        add(fmt::format(R"("type":"{}","noc":"NOC_{}","vc":-1,"num_bytes":0)", type, noc_), cycle);
    }

    void add(const std::string& fields, Cycle cycle) {
        latest_ = std::max(latest_, cycle);
        niu_wait_ = 0;
        text_ += fmt::format(
            R"({}{{"proc":"{}","sx":{},"sy":{},{},"timestamp":{},"op_name":"","run_host_id":0,"src_device_id":0}})",
            text_.empty() ? "" : ",\n", name_of(risc_.processor), risc_.tile.x, risc_.tile.y, fields,
            latest_);
    }

    const RiscResult& risc_;
    std::string& text_;
    int noc_;
    Cycle latest_ = 0;
    Cycle niu_wait_ = 0;
    Cycle reads_done_ = 0;
    Cycle writes_done_ = 0;
};

void add_records(const RiscResult& risc, const std::vector<const TransferSpan*>& transfers,
                 std::string& text) {
    RiscRecords records(risc, text);
    records.add_kernel_zone("ZONE_START", risc.start);
    auto wait = risc.waits.begin();
    for (const TransferSpan* span : transfers) {
        // A command takes a few cycles to reach the NIU, so the barrier after it may seem to start first.
        for (; wait != risc.waits.end() && wait->end <= span->transfer.issued; ++wait)
            records.add_wait(*wait);
        records.add_transfer(*span);
    }
    for (; wait != risc.waits.end(); ++wait) records.add_wait(*wait);
    records.add_kernel_zone("ZONE_END", risc.end);
}

}  // namespace

std::string noc_trace(const Result& result) {
    std::map<std::pair<NocCoord, Processor>, std::vector<const TransferSpan*>> by_risc;
    for (const TransferSpan& span : result.traffic.transfers) {
        by_risc[{span.transfer.local, span.transfer.issuer.processor}].push_back(&span);
    }
    std::map<std::pair<NocCoord, Processor>, const RiscResult*> by_core;
    for (const RiscResult& risc : result.riscs) {
        if (risc.processor != Processor::trisc) by_core[{risc.tile, risc.processor}] = &risc;
    }
    std::string text;
    for (const auto& [key, risc] : by_core) add_records(*risc, by_risc[key], text);
    return "[\n" + text + "\n]\n";
}

}  // namespace stripesim
