#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "sim/replay/omissions.hpp"

// A kernel uses transaction ids to keep a few blocks of transfers in flight, and waits for the oldest. So
// each wait on an id is for one more block than the last, and what must be found is where the blocks end.

namespace stripesim {
namespace {

/// Places in one RISC's sequence of reads, or of writes: each counts the transfers before it.
using Places = std::vector<std::size_t>;

struct IdWait {
    TraceRecord* record = nullptr;
    std::size_t place = 0;
};

/// The calls from one wait for everything to the next.
struct Stretch {
    /// The position of each transfer among the RISC's records.
    std::vector<std::size_t> transfers;
    std::vector<IdWait> waits;
    /// Where the id was set, but for the start.
    Places id_changes;
    /// False if it runs to the end of the kernel.
    bool ends_in_barrier = false;

    void await(const IdWait& wait, std::size_t count) const {
        if (const auto left = wait.record->left_in_flight) count = wait.place - std::min(*left, wait.place);
        if (count < wait.place) wait.record->awaits_before = transfers[count];
    }
};

/// If the id was set once for each wait, every block starts there.
bool await_by_id_changes(const Stretch& stretch) {
    Places ends = stretch.id_changes;
    if (ends.empty() || ends.back() != stretch.transfers.size()) ends.push_back(stretch.transfers.size());
    if (ends.size() != stretch.waits.size()) return false;
    for (std::size_t i = 0; i < ends.size(); ++i) stretch.await(stretch.waits[i], ends[i]);
    return true;
}

/// One filling and draining of the pipeline, from the place `start`. While it is full, one block goes out
/// between two waits. It drains by as many waits in a row as there were blocks before the first wait. False
/// if the calls do not bear that out.
bool await_by_rhythm(const Stretch& stretch, std::span<const IdWait> waits, std::size_t start,
                     std::size_t end) {
    Places ends;
    for (const IdWait& wait : waits) {
        if (wait.place > (ends.empty() ? start : ends.back())) ends.push_back(wait.place);
    }
    const bool ends_in_wait = waits.back().place == end;
    if (!ends_in_wait) ends.push_back(end);
    const auto in_a_row = static_cast<std::size_t>(std::ranges::count(waits, end, &IdWait::place));

    bool even = true;
    if (waits.front().place > start) {
        const std::size_t filled = ends.front() - start;
        const std::size_t blocks_by_size = ends.size() > 1 ? filled / (ends[1] - ends[0]) : filled;
        const bool drains_by_id =
            in_a_row > 1 || ends.size() == 1 || (ends_in_wait && !stretch.ends_in_barrier);
        const std::size_t depth =
            std::max<std::size_t>(1, drains_by_id ? std::min(in_a_row, blocks_by_size) : blocks_by_size);
        even = filled % depth == 0;
        for (std::size_t block = 1; block < depth; ++block) ends.push_back(start + filled * block / depth);
        std::ranges::sort(ends);
    }
    // Waits beyond the number of blocks are the first ones, on ids that have not been used yet.
    std::size_t idle = waits.size() - std::min(waits.size(), ends.size());
    // A kernel that waits before each block, and never drains by id, shows no depth. Ids are of use from two.
    if (waits.front().place == start && !ends_in_wait) idle = std::max<std::size_t>(idle, 2);
    for (std::size_t i = 0; i < waits.size(); ++i) stretch.await(waits[i], i < idle ? start : ends[i - idle]);
    return even && ends_in_wait && waits.size() >= ends.size();
}

void find_awaited_in(const Stretch& stretch, const Trace& trace, std::vector<Finding>& findings) {
    const std::span waits = stretch.waits;
    if (waits.empty() || await_by_id_changes(stretch)) return;
    std::size_t start = 0;
    for (std::size_t first = 0, next = 1; next <= waits.size(); ++next) {
        const std::size_t place = waits[next - 1].place;
        const bool last = next == waits.size();
        const bool drained = next - first > 1 && waits[next - 2].place == place;
        if (!last && !(drained && waits[next].place > place)) continue;
        const auto part = waits.subspan(first, next - first);
        const bool sure = await_by_rhythm(stretch, part, start, last ? stretch.transfers.size() : place);
        const auto guessed =
            std::ranges::find_if(part, [](const IdWait& wait) { return !wait.record->left_in_flight; });
        if (!sure && guessed != part.end()) {
            warn_of_guess(
                findings, trace, *guessed->record, "trace-guessed-ids",
                fmt::format("the profiler writes no transaction ids, and the order of calls does not "
                            "settle which transfers this {} waits for",
                            guessed->record->type),
                "add 'left_in_flight' to such records: how many of the latest transfers each leaves");
        }
        first = next;
        start = place;
    }
}

void find_awaited_by(CallKind wait, int noc, RiscTrace& risc, const Trace& trace,
                     std::vector<Finding>& findings) {
    const bool reads = wait == CallKind::read_barrier;
    Stretch stretch;
    for (std::size_t position = 0; position < risc.records.size(); ++position) {
        TraceRecord& record = risc.records[position];
        if (record.noc != noc) continue;
        const CallType& call = record.call;
        const std::size_t place = stretch.transfers.size();
        if (call.kind == (reads ? CallKind::read : CallKind::write)) {
            if (!call.one_word) stretch.transfers.push_back(position);
        } else if (call.kind == (reads ? CallKind::set_read_id : CallKind::set_write_id)) {
            if (place > (stretch.id_changes.empty() ? 0 : stretch.id_changes.back()))
                stretch.id_changes.push_back(place);
        } else if (call.with_id) {
            if (call.kind == wait) stretch.waits.push_back({&record, place});
        } else if (call.kind == wait || call.kind == CallKind::full_barrier ||
                   (!reads && call.kind == CallKind::write_barrier)) {
            stretch.ends_in_barrier = true;
            find_awaited_in(std::exchange(stretch, {}), trace, findings);
        }
    }
    find_awaited_in(stretch, trace, findings);
}

}  // namespace

void find_awaited_transfers(Trace& trace, std::vector<Finding>& findings) {
    for (RiscTrace& risc : trace.riscs) {
        for (int noc = 0; noc < noc_count; ++noc) {
            for (const CallKind wait :
                 {CallKind::read_barrier, CallKind::write_barrier, CallKind::write_flush})
                find_awaited_by(wait, noc, risc, trace, findings);
        }
    }
}

}  // namespace stripesim
