#include "sim/observe/checker/race_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/observe/checker/wording.hpp"

namespace stripesim {
namespace {

std::string needed_barrier(const Use& transfer) {
    switch (transfer.role) {
        case Role::read_from:
        case Role::read_into: return "noc_async_read_barrier()";
        case Role::increment: return "noc_async_atomic_barrier()";
        case Role::write_into: return "noc_async_write_barrier()";
        default:
            return transfer.lane.posted ? "noc_async_posted_writes_flushed()"
                                        : "noc_async_writes_flushed() or noc_async_write_barrier()";
    }
}

std::string fix_for(const Use& transfer, const Site& site) {
    if (transfer.role == Role::write_into) {
        return transfer.lane.posted
                   ? "a posted write has no ack: signal it on the same NoC and VC, or do not post it"
                   : "call noc_async_write_barrier() after the write and before any signal; a "
                     "flush shows only that the data has left";
    }
    const bool own = transfer.site.risc == site.risc;
    return fmt::format(
        "call {} {}", needed_barrier(transfer),
        own ? "between the two" : "after the transfer, before its RISC pushes, pops or signals");
}

}  // namespace

std::string RaceReport::wrong_barrier(const Use& transfer) const {
    const Ordering::LastBarrier& last = context_.ordering.last_barrier(*transfer.site.risc);
    if (last.end <= transfer.id) return "";
    const Lane& lane = transfer.lane;
    return fmt::format(
        "\nthe {} at {} does not settle this {}{} on NoC {}{}", last.site.call("barrier"),
        last.site.short_line(), lane.posted ? "posted " : "", noun_of(transfer.role), lane.noc,
        lane.transaction_id != 0 ? fmt::format(" with transaction id {}", lane.transaction_id) : "");
}

void RaceReport::too_early(Space space, const Use& transfer, const Use& use, const Site& hand_over) {
    if (!is_first_blame(transfer)) return;
    const bool lands = is_destination(transfer.role);
    const FindingCode code = !lands                   ? FindingCode::source_reused
                             : use.role == Role::push ? FindingCode::published_before_landed
                                                      : FindingCode::used_before_landed;
    const Site& site = hand_over ? hand_over : use.site;
    context_.findings.add(code, site, transfer.site, [&] {
        const std::string what =
            context_.map.describe(space, std::max(transfer.begin, use.begin), site.risc->tile);
        return Explanation{
            fmt::format("{} bytes of {} that the {} {} may not have {} yet{}{}",
                        hand_over ? hand_over.call("this signal") + " hands over" : action(use), what,
                        actor(transfer), transfer.site.seen_from(site.risc), lands ? "filled" : "read",
                        hand_over ? fmt::format("\nthe {} {} then {} them", actor(use),
                                                use.site.seen_from(site.risc), verb_of(use.role))
                                  : "",
                        wrong_barrier(transfer)),
            fix_for(transfer, site)};
    });
}

void RaceReport::race(Space space, const Use& old, const Use& next, const VectorClock& clock) {
    Ordering& ordering = context_.ordering;
    const auto place = [&] {
        return context_.map.describe(space, std::max(old.begin, next.begin), next.site.risc->tile);
    };
    const auto early = [&](const Use& transfer, const Use& use, const VectorClock& known) {
        too_early(space, transfer, use,
                  transfer.site.risc == use.site.risc ? Site{} : ordering.hand_over_after(transfer, known));
    };
    if (is_transfer(old.role) && ordering.has_begun(old, clock)) return early(old, next, clock);
    // The write has only now landed, and the other RISC had heard that it was sent.
    if (next.role == Role::write_into && ordering.has_begun(next, ordering.clock(*old.site.risc)))
        return early(next, old, ordering.clock(*old.site.risc));
    const Use& writer = changes_memory(next.role) ? next : old;
    if (is_transfer(writer.role) && !is_first_blame(writer)) return;
    context_.findings.add(FindingCode::data_race, next.site, old.site, [&] {
        return Explanation{
            fmt::format("{} bytes of {}, and nothing orders that with the {} {}", action(next), place(),
                        actor(old), old.site.seen_from(next.site.risc)),
            "hand the bytes over through a circular buffer or a semaphore, and wait for it before "
            "touching them"};
    });
}

void RaceReport::in_flight(const Use& transfer, const Site& exit) {
    if (!is_first_blame(transfer)) return;
    context_.findings.add(FindingCode::exit_in_flight, transfer.site, [&] {
        const auto cycle = exit.cycle_in_launch();
        return Explanation{fmt::format("the kernel returns{} without waiting for this {}{}",
                                       cycle ? fmt::format(", at cycle {},", *cycle) : "", actor(transfer),
                                       wrong_barrier(transfer)),
                           fmt::format("call {} before returning", needed_barrier(transfer))};
    });
}

}  // namespace stripesim
