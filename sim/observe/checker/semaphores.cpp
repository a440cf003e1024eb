#include "sim/observe/checker/semaphores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/observe/findings/stall.hpp"

namespace stripesim {
namespace {

constexpr std::size_t recent_signals = 32;
/// A kernel that sets or increments every word of an array is not using them all to signal.
constexpr std::size_t most_semaphores = 50'000;

std::size_t index_of(const LaunchedRisc& risc) { return static_cast<std::size_t>(risc.processor); }

}  // namespace

Semaphores::Semaphores(CheckContext& context, Races& races)
    : context_(context),
      races_(races),
      words_(static_cast<std::size_t>(context.roster.floor_plan().tile_count())) {
    for (const Semaphore& semaphore : context.setup.semaphores) {
        const auto address = context.setup.layout.semaphore_base +
                             abi::semaphore_stride * static_cast<std::uint32_t>(semaphore.id);
        for (const LogicalCoord core : semaphore.cores)
            declare(context.roster.floor_plan().to_noc(core), address);
    }
}

void Semaphores::declare(NocCoord tile, std::uint32_t address) { word(tile, address); }

Semaphores::Word& Semaphores::word(NocCoord tile, std::uint32_t address) {
    address &= ~3U;
    auto& words = words_[context_.map.space_of(tile)];
    if (const auto known = words.find(address); known != words.end()) return known->second;
    if (word_count_ == most_semaphores) return untracked_ = Word{};
    ++word_count_;
    Word& word = words[address];
    word.value = context_.peek(tile, address);
    if (const auto writer = races_.claim_semaphore(tile, address))
        word.recent.push_back({writer->use, writer->clock, word.value});
    return word;
}

bool Semaphores::is_semaphore(NocCoord tile, std::uint64_t begin, std::uint64_t end) {
    if (end - begin > abi::semaphore_stride) return false;
    return words_[context_.map.space_of(tile)].contains(static_cast<std::uint32_t>(begin));
}

/// The waiter learns only from the signals that it needed. That later ones had come too was luck.
void Semaphores::tested(const WordTest& test) {
    const Site& site = test.site;
    const std::uint32_t address = test.address;
    Word& waited = word(site.risc->tile, address);
    watch(waited, address);
    if (!test.passed) return;
    Waiter& waiter = waited.waiters[index_of(*site.risc)];
    const auto satisfies = [&](const Signal& signal) { return test.is_met_by(signal.value); };
    std::size_t needed = waited.recent.size();
    while (needed > 1 && satisfies(waited.recent[needed - 1]) && satisfies(waited.recent[needed - 2]))
        --needed;
    const std::uint64_t heard = std::max(waiter.heard, waited.retired + needed);
    hear(*site.risc, waited, waiter.heard, heard);
    waiter = {heard, false, std::nullopt, {}};
    if (test.until == WordTest::Until::equal)
        waiter.exact_wait =
            Signal{{site, address, address + 4, context_.ordering.clock(*site.risc).own()}, {}, test.value};
}

void Semaphores::hear(const LaunchedRisc& risc, const Word& word, std::uint64_t from, std::uint64_t to) {
    const auto learn = [&](const Signal& signal) {
        context_.ordering.clock(risc).learn(signal.clock);
        if (is_transfer(signal.use.role)) context_.ordering.saw_arrive(risc, signal.use);
    };
    if (from < word.retired) std::ranges::for_each(word.older, learn);
    for (std::uint64_t number = std::max(from, word.retired); number < to; ++number)
        learn(word.recent[number - word.retired]);
}

void Semaphores::touch(const LaunchedRisc& risc, const LineAccess& access, bool atomic) {
    for (std::uint32_t offset = 0; offset < LineAccess::line_bytes; offset += 4) {
        if ((access.bytes >> offset & 0xFU) == 0) continue;
        const std::uint32_t address = access.line + offset;
        Word& touched = word(risc.tile, address);
        Waiter& waiter = touched.waiters[index_of(risc)];
        VectorClock& clock = context_.ordering.clock(risc);
        if (access.store) {
            const Use store{{&risc, access.pc, access.cycle}, address, address + 4, clock.own(), Role::store};
            const bool adds = std::exchange(waiter.loaded, false);
            if (adds && waiter.unordered) report_lost_update(store.site, waiter.unordered, address);
            change(risc.tile, address, {store, context_.ordering.hand_over(store.site), 0, adds, atomic});
        } else {
            const auto unordered = std::ranges::find_if(touched.recent, [&](const Signal& signal) {
                return !atomic && !context_.ordering.has_ended(signal.use, clock);
            });
            waiter.unordered = unordered != touched.recent.end() ? unordered->use.site : Site{};
            const std::uint64_t all = touched.retired + touched.recent.size();
            hear(risc, touched, std::exchange(waiter.heard, all), all);
            // A load that is tested is a poll, and a store after it is a reset.
            const Code* code = risc.code_at(access.pc);
            waiter.loaded = code == nullptr || !code->feeds_branch(access.pc);
            watch(touched, address);
        }
    }
}

void Semaphores::landed(NocCoord tile, const Use& use, const VectorClock& clock) {
    auto& words = words_[context_.map.space_of(tile)];
    const auto first = static_cast<std::uint32_t>(use.begin) & ~3U;
    for (auto entry = words.lower_bound(first); entry != words.end() && entry->first < use.end; ++entry) {
        change(tile, entry->first, {use, clock, 0, use.role == Role::increment, true});
    }
}

void Semaphores::fetched(NocCoord tile, const Use& use) {
    auto& words = words_[context_.map.space_of(tile)];
    const auto first = static_cast<std::uint32_t>(use.begin);
    for (auto entry = words.lower_bound(first); entry != words.end() && entry->first < use.end; ++entry) {
        hear(*use.site.risc, entry->second, 0, entry->second.retired + entry->second.recent.size());
    }
}

void Semaphores::change(NocCoord tile, std::uint32_t address, Signal signal) {
    Word& changed = word(tile, address);
    signal.value = context_.peek(tile, address);
    if (std::exchange(changed.value, signal.value) != signal.value) {
        races_.check_sources(context_.map.space_of(tile), signal.use, signal.clock);
        check_exact_waits(changed, address, signal);
    }
    check_overwrite(changed, address, signal);
    if (changed.recent.size() == 2 * recent_signals) retire_oldest(changed);
    changed.recent.push_back(std::move(signal));
}

void Semaphores::retire_oldest(Word& word) {
    for (Signal& signal : std::span(word.recent).first(recent_signals)) {
        const auto same_sender = std::ranges::find_if(word.older, [&](const Signal& old) {
            return old.use.site.risc == signal.use.site.risc && old.use.lane == signal.use.lane;
        });
        (same_sender == word.older.end() ? word.older.emplace_back() : *same_sender) = std::move(signal);
    }
    word.recent.erase(word.recent.begin(), word.recent.begin() + recent_signals);
    word.retired += recent_signals;
}

void Semaphores::check_exact_waits(Word& word, std::uint32_t address, const Signal& signal) {
    for (Waiter& waiter : word.waiters) {
        const std::optional<Signal> wait = std::exchange(waiter.exact_wait, std::nullopt);
        if (!wait || context_.ordering.has_ended(wait->use, signal.clock)) continue;
        const Site& site = wait->use.site;
        context_.findings.add(FindingCode::semaphore_missed, site, signal.use.site, [&] {
            std::string message =
                fmt::format("{} waits for {} to be exactly {}, and only luck let it look in time",
                            site.call("the kernel"), word_name(context_.setup, address), wait->value);
            for (const Signal* change :
                 {word.recent.empty() ? nullptr : &std::as_const(word.recent).back(), &signal}) {
                if (change != nullptr) message += change_line(change->use.site, change->value, *site.risc);
            }
            return Explanation{message, missed_value_fix};
        });
    }
}

void Semaphores::check_overwrite(Word& word, std::uint32_t address, const Signal& signal) {
    if (word.unreported) return;
    for (auto old = word.recent.rbegin(); old != word.recent.rend(); ++old) {
        const bool commute = old->adds == signal.adds && (old->adds || old->value == signal.value);
        const Ordering& ordering = context_.ordering;
        if (old->adds && signal.adds && !old->atomic && !ordering.has_ended(old->use, signal.clock))
            report_lost_update(old->use.site, signal.use.site, address);
        if (!commute && !ordering.has_ended(old->use, signal.clock) &&
            !ordering.arrives_before(old->use, signal.use)) {
            word.unreported = {*old, signal};
            break;
        }
        // All before a set were checked against it.
        if (!old->adds) break;
    }
    if (word.watched) watch(word, address);
}

void Semaphores::report_lost_update(const Site& store, const Site& other, std::uint32_t address) {
    context_.findings.add(FindingCode::semaphore_not_atomic, store, other, [&] {
        return Explanation{
            fmt::format(
                "{} changes {} by a load and a store, and the {} {} can land between the two and be lost",
                store.call("this line"), word_name(context_.setup, address), other.call("store"),
                other.seen_from(store.risc)),
            "add to it through the NoC, with noc_semaphore_inc to this core, or count up in a variable and "
            "wait for that"};
    });
}

void Semaphores::watch(Word& word, std::uint32_t address) {
    word.watched = true;
    if (!word.unreported) return;
    const auto [first, second] = *std::exchange(word.unreported, std::nullopt);
    // The mistake is most likely in a set, and of two sets in the local one.
    const bool blame_first = !first.adds && (second.adds || first.use.role == Role::store);
    const Site& set = (blame_first ? first : second).use.site;
    const Site& other = (blame_first ? second : first).use.site;
    context_.findings.add(FindingCode::semaphore_missed, set, other, [&] {
        return Explanation{
            fmt::format("{} overwrites {}, and nothing orders that with the {} {}, which can be lost",
                        set.call("this store"), word_name(context_.setup, address), other.call("store"),
                        other.seen_from(set.risc)),
            "reset a semaphore after waiting for every signal that is due, and before telling the "
            "senders to go on"};
    });
}

}  // namespace stripesim
