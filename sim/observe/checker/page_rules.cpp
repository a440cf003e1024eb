#include "sim/observe/checker/page_rules.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "sim/observe/checker/wording.hpp"

namespace stripesim {

bool PageRules::knows(const CbState::Handover* handover, const VectorClock& clock) const {
    return handover != nullptr && context_.ordering.has_ended(handover->use, clock);
}

/// For a RISC of the CB's own core.
PageRules::Suspect PageRules::judge_own(CbState& cb, const Use& use, const VectorClock& clock,
                                        std::uint64_t page) const {
    const CbState::Party& producer = cb.producer.of(*use.site.risc);
    const CbState::Party& consumer = cb.consumer.of(*use.site.risc);
    const bool writes = changes_memory(use.role);
    const bool is_first_lap = page < cb.capacity;
    const auto breach = [&](Breach kind, const Site& other) {
        return Suspect{&cb, use, kind, page % cb.capacity, true, other};
    };
    if (page < cb.producer.total) {
        const CbState::Handover* push = cb.producer.reaching(page + 1);
        if (page < consumer.granted || push == nullptr) return {};
        // Nobody else fills a producer's pages, so it may go on looking at them.
        if (push->use.site.risc == use.site.risc)
            return use.role == Role::load ? Suspect{} : breach(Breach::after_push, push->use.site);
        return knows(push, clock) ? Suspect{} : breach(Breach::not_waited_for, consumer.grant.site);
    }
    if (page < producer.granted) return {};
    if (!is_first_lap && !writes) {
        const CbState::Handover* pop = cb.consumer.reaching(page - cb.capacity + 1);
        if (pop != nullptr && pop->use.site.risc == use.site.risc)
            return breach(Breach::after_pop, pop->use.site);
        if (producer.takes_part())
            return use.role == Role::load ? Suspect{} : breach(Breach::after_push, cb.producer.last.site);
    }
    if (producer.granted > cb.producer.total) return breach(Breach::beyond_reservation, producer.grant.site);
    // A CB starts empty, and many readers fill it once without asking.
    const bool may_be_producer = producer.takes_part() || (writes && !consumer.takes_part());
    if (may_be_producer && is_first_lap && producer.granted == 0 && !use.site.risc->drives_thread) return {};
    return may_be_producer ? breach(Breach::not_reserved, producer.grant.site)
                           : breach(Breach::not_waited_for, consumer.grant.site);
}

/// An outsider borrows what the CB's own RISCs hold, so it is wrong only where it knows that they do not.
PageRules::Suspect PageRules::judge_outsider(CbState& cb, const Use& use, const VectorClock& clock,
                                             std::uint64_t page) const {
    const CbState::Party& producer = cb.producer.furthest();
    const auto breach = [&](Breach kind, const Site& other) {
        return Suspect{&cb, use, kind, page % cb.capacity, false, other};
    };
    if (page < std::max(cb.producer.total, producer.granted)) return {};
    if (changes_memory(use.role)) {
        const bool knows_reservation =
            producer.granted > cb.producer.total && context_.ordering.has_ended(producer.grant, clock);
        return knows_reservation ? breach(Breach::beyond_reservation, producer.grant.site) : Suspect{};
    }
    const CbState::Handover* pop =
        page < cb.capacity ? nullptr : cb.consumer.reaching(page - cb.capacity + 1);
    return knows(pop, clock) ? breach(Breach::after_pop, pop->use.site) : Suspect{};
}

void PageRules::used(CbState& cb, Space space, const Use& use, const VectorClock& clock) {
    if (cb.pages.empty() || !cb.is_followed() || use.bytes() == 0) return;
    const std::uint64_t first = (use.begin - cb.region->begin) / cb.page_size();
    const std::uint64_t last = std::min((use.end - 1 - cb.region->begin) / cb.page_size(), cb.capacity - 1);
    if (first > last) return;
    const LaunchedRisc& risc = *use.site.risc;
    const bool writes = changes_memory(use.role);
    for (std::uint64_t place = first; place <= last; ++place) {
        CbState::Page& page = cb.pages[place];
        page.filled = page.filled || writes;
        page.fetched = page.fetched || is_destination(use.role);
        page.packed = page.packed || (writes && risc.drives_thread);
        page.read = page.read || !writes;
    }
    const bool is_own = space == context_.map.space_of(risc.tile);
    for (const std::uint64_t place : {first, last}) {
        const std::uint64_t page =
            cb.consumer.total + (place + cb.capacity - cb.consumer.total % cb.capacity) % cb.capacity;
        Suspect suspect = is_own ? judge_own(cb, use, clock, page) : Suspect{};
        const bool takes_part =
            is_own && (cb.producer.of(risc).takes_part() || cb.consumer.of(risc).takes_part());
        if (const Suspect outsider = takes_part ? Suspect{} : judge_outsider(cb, use, clock, page);
            outsider.cb != nullptr)
            suspect = outsider;
        if (suspect.cb != nullptr) {
            suspects_.try_emplace({use.site.key(), cb.region->cb->index}, suspect);
            if (suspect.breach == Breach::after_push && is_transfer(use.role)) report_.is_first_blame(use);
        }
        if (suspect.cb != nullptr || first == last) return;
    }
}

void PageRules::popping(CbState& cb, const CbMove& pop) {
    if (cb.pages.empty()) return;
    for (std::uint64_t page = cb.consumer.total; page < cb.consumer.total + pop.pages; ++page) {
        const CbState::Page popped = std::exchange(cb.pages[page % cb.capacity], {});
        cb.was_read |= popped.read;
        if (popped.filled && !popped.read)
            suspects_.try_emplace(
                {pop.site.key(), cb.region->cb->index},
                Suspect{
                    &cb,
                    cb.consumer.last,
                    popped.fetched && !pop.site.risc->drives_thread ? Breach::fetched_unread : Breach::unread,
                    page % cb.capacity,
                    false,
                    {}});
    }
}

Explanation PageRules::explain(const Suspect& suspect) {
    const Site& site = suspect.use.site;
    const std::string page = fmt::format("page {} of CB {}", suspect.place, suspect.cb->region->cb->index);
    const bool writes = changes_memory(suspect.use.role);
    const std::string doing = site.risc->drives_thread
                                  ? site.call("this call") + (writes ? " packs into " : " unpacks ") + page
                                  : action(suspect.use) + " " + page;
    const std::string other = suspect.other ? suspect.other.seen_from(site.risc) : "";
    switch (suspect.breach) {
        case Breach::not_reserved:
            return {doing + ", which is not reserved", "call cb_reserve_back first, and then get_write_ptr"};
        case Breach::beyond_reservation:
            return {doing + ", which is not among those reserved " + other,
                    "reserve every page that is used, and go through get_write_ptr"};
        case Breach::after_push:
            return {doing + ", which is the consumer's since the push " + other,
                    "push only when done with the page, and after a flush if it is sent"};
        case Breach::not_waited_for:
            return {doing + ", which has not been waited for",
                    "call cb_wait_front for every page up to it, and go through get_read_ptr"};
        case Breach::after_pop:
            return {doing + ", which is the producer's since the pop " + other,
                    "pop only when done with the page, and go through get_read_ptr after each wait"};
        default:
            return {fmt::format("{} drops {}, which was filled and never read, though others are",
                                site.call("this pop"), page),
                    "read each page before its pop, or do not fill it"};
    }
}

bool PageRules::stands(const Suspect& suspect) {
    CbState& cb = *suspect.cb;
    const LaunchedRisc& risc = *suspect.use.site.risc;
    if (cb.steered || cb.producer.total == 0) return false;
    // A compute kernel pops and pushes its own pages only to learn that they have been packed.
    const bool is_computes_own = risc.drives_thread && cb.producer.furthest().grant.site &&
                                 cb.producer.furthest().grant.site.risc->drives_thread;
    if (suspect.breach >= Breach::unread) return cb.was_read && !cb.broken && !is_computes_own;
    // Some kernels push their scratch once, for form's sake.
    const bool is_scratch =
        cb.producer.handovers.size() == 1 && !cb.consumer.furthest().takes_part() && cb.consumer.total == 0;
    if (is_scratch && suspect.breach == Breach::after_push) return false;
    // A compute kernel that is its own consumer reworks pages in place, and sums into those that it has
    // pushed.
    if (risc.drives_thread) return !changes_memory(suspect.use.role) || !cb.unpacker().takes_part();
    return !cb.broken &&
           (!suspect.needs_part || cb.producer.of(risc).takes_part() || cb.consumer.of(risc).takes_part());
}

void PageRules::finish() {
    std::set<const CbState*> misused;
    for (const bool unread : {false, true}) {
        for (const auto& [key, suspect] : suspects_) {
            if (unread != (suspect.breach >= Breach::unread) || !stands(suspect) ||
                (unread && misused.contains(suspect.cb)))
                continue;
            if (!unread) misused.insert(suspect.cb);
            const FindingCode code = unread ? FindingCode::cb_unread : FindingCode::cb_not_held;
            // A race or an overrun on that line has said it already.
            if (context_.findings.has_other_error_at(suspect.use.site, code)) continue;
            Explanation explanation = explain(suspect);
            context_.findings.add(code, suspect.use.site, suspect.other, [&] { return explanation; });
            // Compute works in whole blocks and drops their padding, but a plain copy has no cause to fetch
            // any.
            if (suspect.breach == Breach::fetched_unread)
                context_.findings.escalate(code, suspect.use.site, explanation);
        }
    }
}

}  // namespace stripesim
