#include "sim/replay/noc_trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "sim/observe/names.hpp"
#include "sim/replay/trace.hpp"

namespace stripesim {
namespace {

const char* record_type(const Transfer& transfer) {
    if (transfer.multicast)
        return transfer.kind == TransferKind::atomic_increment ? "SEMAPHORE_INC_MULTICAST"
                                                               : "WRITE_MULTICAST";
    constexpr std::array types{"READ", "WRITE_", "WRITE_INLINE", "SEMAPHORE_INC"};
    return types.at(static_cast<std::size_t>(transfer.kind));
}

std::string target_fields(const Transfer& transfer) {
    if (!transfer.multicast) return fmt::format(R"("dx":{},"dy":{})", transfer.remote.x, transfer.remote.y);
    const auto& [start, end] = *transfer.multicast;
    return fmt::format(R"("mcast_start_x":{},"mcast_start_y":{},"mcast_end_x":{},"mcast_end_y":{})", start.x,
                       start.y, end.x, end.y);
}

/// From the profiler, `saturated_bytes` would mean that much or more.
std::string size_fields(std::uint32_t bytes) {
    return fmt::format(R"("num_bytes":{})", bytes) +
           (bytes == saturated_bytes ? fmt::format(R"(,"exact_bytes":{})", bytes) : "");
}

/// One RISC's transfers of one kind on one NoC.
class IssuedTransfers {
public:
    /// No barrier waits for a posted one.
    void add(const TransferSpan& span) {
        done_.push_back(
            std::max(done_.empty() ? 0 : done_.back(), span.transfer.posted ? 0 : span.completed));
    }

    /// How many there are from the oldest that is still in flight at `cycle`.
    std::ptrdiff_t left_at(Cycle cycle) const { return done_.end() - std::ranges::upper_bound(done_, cycle); }

    /// When the last of those before them was done.
    Cycle last_done_by(Cycle cycle) const {
        const auto left = std::ranges::upper_bound(done_, cycle);
        return left == done_.begin() ? 0 : left[-1];
    }

private:
    /// When each was done, and all before it.
    std::vector<Cycle> done_;
};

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
        issued_[{transfer.kind, noc_}].add(span);
        // The profiler stamps a call as it is entered, before any wait for the command buffer.
        add(fmt::format(R"("type":"{}","noc":"NOC_{}","vc":{},{},{})", record_type(transfer), noc_,
                        read || !transfer.static_vc ? -1 : int{transfer.vc}, target_fields(transfer),
                        size_fields(transfer.bytes)),
            transfer.issued - niu_wait_);
    }

    /// The format has no record for a wait on a CB. Like software, it shows as a gap.
    void add_wait(const ActivitySpan& wait) {
        if (wait.activity == Activity::niu) niu_wait_ += wait.end - wait.start;
        if (wait.activity == Activity::write_flush) add_call("WRITE_FLUSH", noc_, wait.start);
        if (wait.activity == Activity::semaphore) add_call("SEMAPHORE_WAIT", noc_, wait.start);
        if (wait.activity == Activity::read_barrier || wait.activity == Activity::write_barrier)
            add_barrier(wait);
    }

private:
    /// A barrier was for the kind of transfer, and the NoC, whose last answer ended it.
    void add_barrier(const ActivitySpan& wait) {
        const bool reads = wait.activity == Activity::read_barrier;
        std::pair awaited{reads ? TransferKind::read : TransferKind::write, noc_};
        Cycle latest = 0;
        for (const auto& [key, transfers] : issued_) {
            if ((key.first == TransferKind::read) != reads || transfers.last_done_by(wait.end) <= latest)
                continue;
            latest = transfers.last_done_by(wait.end);
            awaited = key;
        }
        const auto [kind, noc] = awaited;
        const std::string prefix = reads ? "READ_BARRIER_" : "WRITE_BARRIER_";
        const std::ptrdiff_t left = issued_[awaited].left_at(wait.end);
        if (kind == TransferKind::atomic_increment) {
            add_call("ATOMIC_BARRIER", noc, wait.start);
        } else if (left == 0) {
            add_call(prefix + "START", noc, wait.start);
        } else {
            add_call(prefix + "WITH_TRID", noc, wait.start, fmt::format(R"(,"left_in_flight":{})", left));
        }
        add_call(prefix + "END", noc, wait.end);
    }

    void add_call(const std::string& type, int noc, Cycle cycle, const std::string& more = "") {
        add(fmt::format(R"("type":"{}","noc":"NOC_{}","vc":-1,"num_bytes":0{})", type, noc, more), cycle);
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
    std::map<std::pair<TransferKind, int>, IssuedTransfers> issued_;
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

std::string noc_trace(const Launch& launch) {
    std::map<std::pair<NocCoord, Processor>, std::vector<const TransferSpan*>> by_risc;
    for (const TransferSpan& span : launch.traffic.transfers) {
        by_risc[{span.transfer.local, span.transfer.issuer.processor}].push_back(&span);
    }
    std::map<std::pair<NocCoord, Processor>, const RiscResult*> by_core;
    for (const RiscResult& risc : launch.riscs) {
        if (risc.processor != Processor::trisc0) by_core[{risc.tile, risc.processor}] = &risc;
    }
    std::string text;
    for (const auto& [key, risc] : by_core) add_records(*risc, by_risc[key], text);
    return "[\n" + text + "\n]\n";
}

}  // namespace stripesim
