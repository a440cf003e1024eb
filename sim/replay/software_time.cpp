#include "sim/replay/software_time.hpp"

#include <algorithm>

namespace stripesim {
namespace {

// These describe tt-metal's profiler and headers, not a chip. They were fitted to the traces; see
// docs/accuracy.md.

/// From the store that starts a transfer to the timestamp of a call that follows at once.
constexpr Cycle after_issue = 10;
/// From a counter's change to the timestamp after the barrier that polls it.
constexpr Cycle after_wait = 26;
/// How much cheaper a barrier with nothing to wait for is than a transfer.
constexpr Cycle barrier_saving = 19;
constexpr Cycle profiler_flush = 180;

/// Loop ends and instruction-cache misses stretch a gap by up to a third. Past this, the NIU held the call
/// up.
constexpr double inflated = 1.5;

Cycle gap_after(const RiscTrace& risc, std::size_t record) {
    return record + 1 < risc.records.size()
               ? risc.records[record + 1].timestamp - risc.records[record].timestamp
               : 0;
}

}  // namespace

SoftwareTime::Pair SoftwareTime::pair_at(const RiscTrace& risc, std::size_t record) {
    return {risc.processor, risc.records[record].call.kind, risc.records[record + 1].call.kind};
}

SoftwareTime::SoftwareTime(const Trace& trace, std::uint32_t packet_bytes) {
    std::map<Pair, std::vector<Cycle>> gaps;
    bool has_short_call = false;
    Cycle least_gap = never;
    for (const RiscTrace& risc : trace.riscs) {
        for (std::size_t record = 0; record + 1 < risc.records.size(); ++record) {
            const Pair pair = pair_at(risc, record);
            const TraceRecord& entry = risc.records[record];
            if (!entry.type.empty()) least_gap = std::min(least_gap, gap_after(risc, record));
            if (!is_transfer(entry.call.kind)) continue;
            gaps[pair].push_back(gap_after(risc, record));
            has_short_call |= entry.call.kind == CallKind::read || entry.bytes <= packet_bytes;
        }
    }
    for (auto& [pair, cycles] : gaps) {
        std::ranges::sort(cycles);
        // Where most calls were held up, the median is inflated too, but the first of a burst never is.
        usual_[pair] = std::min(cycles[cycles.size() / 2], cycles.front() + cycles.front() / 4);
        plain_call_ = plain_call_ == 0 ? usual_[pair] : std::min(plain_call_, usual_[pair]);
    }
    // A write of several packets returns only once all but the last have left, so it is no measure of a call.
    if (!has_short_call) plain_call_ = std::min(plain_call_, least_gap);
}

CallTime SoftwareTime::of(const RiscTrace& risc, std::size_t record, bool in_burst) const {
    const TraceRecord& entry = risc.records[record];
    const CallKind kind = entry.call.kind;
    const bool is_last = record + 1 == risc.records.size();
    const Cycle flush = entry.profiler_flushed ? profiler_flush : 0;
    Cycle gap = gap_after(risc, record);

    if (is_transfer(kind) && !is_last) {
        const Cycle usual = usual_.at(pair_at(risc, record)) + flush;
        // tt-metal records no barrier on a write's transaction id, so one may be in the gap.
        const bool may_hide_wait = kind == CallKind::write && entry.call.with_id;
        if (in_burst && !may_hide_wait && static_cast<double>(gap) > inflated * static_cast<double>(usual))
            gap = usual;
        const Cycle before = std::max<Cycle>(0, std::min(gap, plain_call_ + flush) - after_issue);
        return {before, gap - before};
    }
    if (is_barrier(kind) && !is_last && risc.records[record + 1].call.name.ends_with("_END")) {
        return {std::max<Cycle>(0, plain_call_ - barrier_saving - after_wait) + flush, after_wait};
    }
    // The other waits have no record of their end, so what follows them is taken to be one more call.
    if (is_barrier(kind) || kind == CallKind::semaphore_wait) {
        const Cycle after = std::min(gap, plain_call_);
        return {std::min(gap - after, plain_call_ / 2 + flush), after};
    }
    if (kind == CallKind::semaphore_set) return {gap, 0};
    return {0, gap};
}

}  // namespace stripesim
