#include "sim/observe/checker/barriers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/niu/registers.hpp"
#include "models/support/bits.hpp"

namespace stripesim {
namespace {

using abi::Barrier;

/// In the order of `Barrier`.
constexpr std::array barrier_counters{niu::read_responses, niu::write_acks, niu::nonposted_writes_sent,
                                      niu::posted_writes_sent, niu::atomic_responses};
constexpr std::uint32_t most_under_an_id = 255;

}  // namespace

Barriers::Counts& Barriers::counts_of(NocCoord tile, int noc) {
    const auto [entry, is_new] = counts_.try_emplace(context_.roster.floor_plan().index(tile) * noc_count +
                                                     static_cast<std::size_t>(noc));
    for (std::size_t kind = 0; is_new && kind < barrier_counters.size(); ++kind) {
        entry->second.due[kind] =
            context_.peek(tile, niu::base_address + static_cast<std::uint32_t>(noc) * niu::noc_stride +
                                    niu::first_counter + 4 * barrier_counters[kind]);
    }
    return entry->second;
}

void Barriers::issued(const Site& site, const Transfer& transfer) {
    Counts& counts = counts_of(transfer.local, transfer.noc);
    const auto add = [&](Barrier kind, int count) {
        counts.due[static_cast<std::size_t>(kind)] += static_cast<std::uint32_t>(count);
    };
    const bool reads = transfer.kind == TransferKind::read;
    const bool writes = !reads && transfer.kind != TransferKind::atomic_increment;
    if (writes) add(transfer.posted ? Barrier::posted_writes_flushed : Barrier::writes_flushed, 1);
    if (transfer.posted) return;
    add(reads ? Barrier::reads : writes ? Barrier::writes : Barrier::atomics, transfer.receivers);

    Id& id = counts.ids[transfer.transaction_id];
    ++(reads ? id.reads : id.others);
    if (id.reads + id.others == most_under_an_id + 1) id.overflow = site;
    if (!transfer.multicast) return;
    if (transfer.receivers != 1) id.multicast = site;
    auto same = std::ranges::find_if(
        counts.multicasts, [&](const auto& known) { return known.first.issuer.pc == transfer.issuer.pc; });
    if (same == counts.multicasts.end()) same = counts.multicasts.emplace(same, transfer, 0);
    ++same->second;
}

void Barriers::cleared(NocCoord tile, int noc, std::uint32_t ids) {
    for_each_bit(ids & 0xFFFFU, [&](std::size_t id) { counts_of(tile, noc).ids[id] = {}; });
}

void Barriers::tested(const CounterTest& test) {
    const auto* plain = std::ranges::find(barrier_counters, test.counter);
    if (plain != barrier_counters.end())
        return test_count(test, static_cast<Barrier>(plain - barrier_counters.begin()));
    if (test.counter - niu::first_outstanding < 16)
        return test_id(test, test.counter - niu::first_outstanding);
    if (test.counter - niu::first_outgoing < 16 && test.found == 0 && test.against == (test.equality ? 0 : 1))
        pass(test, Barrier::writes_flushed_with_id, test.counter - niu::first_outgoing);
}

void Barriers::pass(const CounterTest& test, Barrier kind, std::uint32_t id) {
    context_.ordering.passed_barrier(test.site, kind, static_cast<std::uint32_t>(test.noc), id);
    context_.ordering.note_barrier(test.site);
}

/// What follows from a count that has been reported as wrong is no news.
bool Barriers::is_miscounted(const LaunchedRisc& risc) const {
    return std::ranges::any_of(
        std::array{FindingCode::multicast_count, FindingCode::multicast_corners, FindingCode::bad_argument},
        [&](FindingCode code) { return context_.findings.find(code, risc.core) != nullptr; });
}

void Barriers::test_count(const CounterTest& test, Barrier kind) {
    const LaunchedRisc& risc = *test.site.risc;
    Counts& counts = counts_of(risc.tile, test.noc);
    const auto excess = static_cast<std::int32_t>(test.against - counts.due[static_cast<std::size_t>(kind)]);
    // In dynamic mode, a neighbour counts a request before it makes it.
    if (excess != 0 && test.equality && !noc_.is_dynamic(risc) &&
        (kind == Barrier::writes || kind == Barrier::atomics))
        blame_multicast(
            counts, kind == Barrier::writes ? TransferKind::write : TransferKind::atomic_increment, excess);
    if (test.found != test.against) return;
    if (excess != 0 && !is_miscounted(risc)) return context_.ordering.note_barrier(test.site);
    pass(test, kind, 0);
    if (kind == Barrier::writes) counts.multicasts.clear();
    for (Id& id : counts.ids) {
        if (kind == Barrier::reads) id.reads = 0;
        if (kind == Barrier::writes) id.others = 0;
        if (id.reads + id.others == 0) id.overflow = {};
    }
}

/// A kernel adds `num_dests` to its count for each packet. If all its lines share the mistake, the first is
/// named.
void Barriers::blame_multicast(Counts& counts, TransferKind kind, std::int32_t excess) {
    std::erase_if(counts.multicasts, [&](const auto& known) { return known.first.kind != kind; });
    if (counts.multicasts.empty()) return;
    const Site first = context_.roster.site_of(counts.multicasts[0].first);
    std::int32_t packets = 0;
    for (const auto& [transfer, count] : counts.multicasts) packets += count;
    auto blamed = std::ranges::find_if(counts.multicasts,
                                       [&](const auto& known) { return excess % known.second == 0; });
    if (excess % packets == 0) blamed = counts.multicasts.begin();
    if (blamed != counts.multicasts.end() && !is_miscounted(*first.risc)) {
        const auto& [transfer, count] = *blamed;
        noc_.check_receivers(context_.roster.site_of(transfer), transfer,
                             static_cast<std::uint32_t>(transfer.receivers +
                                                        excess / (excess % packets == 0 ? packets : count)));
    }
    counts.multicasts.clear();
}

void Barriers::test_id(const CounterTest& test, std::uint32_t number) {
    Id& id = counts_of(test.site.risc->tile, test.noc).ids[number];
    const std::uint32_t most_to_pass = test.against - (test.equality ? 0 : 1);
    if (id.overflow || id.multicast) {
        const Site& cause = id.overflow ? id.overflow : id.multicast;
        context_.findings.add(FindingCode::transaction_id, cause, test.site, [&] {
            const std::string relies =
                fmt::format("the {} {}", test.site.call("test"), test.site.seen_from(cause.risc));
            if (id.overflow) {
                return Explanation{
                    fmt::format("{} can leave more than {} requests outstanding under transaction id {}, "
                                "whose counter then wraps, so {} can pass early",
                                cause.call("this transfer"), most_under_an_id, number, relies),
                    "wait for the id before that many are issued, or share them among ids"};
            }
            return Explanation{fmt::format("{} adds one to the counter of transaction id {} and each "
                                           "receiver's ack takes one off, so {} can hang or pass early",
                                           cause.call("this multicast"), number, relies),
                               "multicast under an id that is never waited for, or call "
                               "reset_noc_trid_barrier_counter after a write barrier"};
        });
    }
    if (test.found > most_to_pass) return;
    id.reads = std::min(id.reads, most_to_pass);
    id.others = std::min(id.others, most_to_pass - id.reads);
    if (most_to_pass == 0) pass(test, Barrier::reads_with_id, number);
}

}  // namespace stripesim
