#include "sim/observe/checker/cb_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/observe/findings/stall.hpp"

namespace stripesim {

CbState& CbRules::state_of(Space space, const Region& region) {
    CbState& cb = states_[&region];
    if (cb.region != nullptr) return cb;
    cb.region = &region;
    cb.capacity = region.cb->total_size / region.cb->page_size;
    if (region.cb->buffer.empty() && !context_.map.is_shared(space, region)) cb.pages.resize(cb.capacity);
    return cb;
}

CbState* CbRules::find(const Site& site, std::uint32_t index) {
    const Space space = context_.map.space_of(site.risc->tile);
    if (const Region* region = context_.map.cb(space, index)) return &state_of(space, *region);
    context_.findings.add(FindingCode::cb_undefined, site, [&] { return explain_undefined_cb(site, index); });
    return nullptr;
}

/// The RISC learns only from the push or pop that it needed. That later ones had come too was luck.
void CbRules::tested(const CbTest& test) {
    CbState* cb = find(test.site, test.index);
    if (cb == nullptr) return;
    const LaunchedRisc& risc = *test.site.risc;
    CbState::End& end = cb->side(test.side);
    const auto supplied = static_cast<std::int64_t>(cb->opposite(test.side).total);
    const std::int64_t needed = supplied + static_cast<std::int16_t>(test.needed - supplied);
    const std::int64_t granted =
        needed + static_cast<std::int64_t>(test.side == CbSide::producer ? cb->capacity : 0);
    const std::int64_t pages = granted - static_cast<std::int64_t>(end.total);
    // A thread may not have made all the pushes and pops that its core counts on.
    if (std::cmp_greater(pages, cb->capacity) && !risc.drives_thread) {
        context_.findings.add(FindingCode::cb_capacity, test.site, [&] {
            return explain_capacity(test.site, *cb->region->cb, static_cast<std::uint32_t>(pages));
        });
    }
    if (!test.granted || pages <= 0) return;

    CbState::Party& party = end.of(risc);
    cb->steered |= test.pointer && *test.pointer != cb->address_of(party.moved);
    VectorClock& clock = context_.ordering.clock(risc);
    if (const auto* handover =
            cb->opposite(test.side).reaching(static_cast<std::uint64_t>(std::max<std::int64_t>(needed, 0))))
        clock.learn(handover->clock);
    check_rival(*cb, test.side, test.site, end.last, true);
    party.granted = std::max(party.granted, static_cast<std::uint64_t>(granted));
    party.grant = {test.site, 0, 0, clock.own()};
}

void CbRules::moved(const CbMove& move) {
    CbState* cb = find(move.site, move.index);
    if (cb == nullptr) return;
    CbState::End& end = cb->side(move.side);
    CbState::Party& party = end.of(*move.site.risc);
    const std::uint64_t pointer = cb->address_of(party.moved);
    check_rival(*cb, move.side, move.site, end.last, cb->steered || pointer == cb->address_of(end.total));
    for (const CbState::Party& other : end.parties) check_rival(*cb, move.side, move.site, other.grant, true);
    check_count(*cb, move);
    check_wrap(*cb, move, party.moved % cb->capacity);

    const VectorClock& clock = context_.ordering.clock(*move.site.risc);
    end.last = {move.site, pointer,
                std::min(cb->region->end, pointer + std::uint64_t{move.pages} * cb->page_size()), clock.own(),
                move.side == CbSide::producer ? Role::push : Role::pop};
    if (cb->is_followed()) use_pages(*cb, end.last, clock);
    if (move.side == CbSide::consumer) pages_.popping(*cb, move);
    party.moved += move.pages;
    end.total += move.pages;
    end.handovers.push_back({end.total, end.last, context_.ordering.hand_over(move.site)});
    if (end.handovers.size() > cb->capacity + 1) end.handovers.pop_front();
}

/// What compute does with pages is entered once, when it hands them over. A stand-in would have used them
/// all.
void CbRules::use_pages(CbState& cb, Use use, const VectorClock& clock) {
    const LaunchedRisc& risc = *use.site.risc;
    const Space space = context_.map.space_of(risc.tile);
    races_.add(space, use, clock);
    if (!is_trisc(risc.processor)) return;
    const bool pushes = use.role == Role::push;
    use.role = pushes ? Role::store : Role::load;
    if (!pushes) return risc.drives_thread ? void() : races_.overlaps().used(space, use);
    const bool wrote = risc.drives_thread
                           ? !cb.pages.empty() && cb.pages[cb.producer.total % cb.capacity].packed &&
                                 !cb.unpacker().takes_part()
                           : cb.region->cb->buffer.empty();
    if (wrote) races_.add(space, use, clock);
}

CbState* CbRules::cb_at(Space space, std::uint64_t address) {
    if (recent_.second == nullptr || recent_.first != space || !recent_.second->region->holds(address)) {
        const Region* region = context_.map.is_dram(space) ? nullptr : context_.map.find(space, address);
        if (region == nullptr || region->cb == nullptr) return nullptr;
        recent_ = {space, &state_of(space, *region)};
    }
    return recent_.second;
}

void CbRules::used(Space space, const Use& use, const VectorClock& clock) {
    if (CbState* cb = cb_at(space, use.begin)) pages_.used(*cb, space, use, clock);
}

void CbRules::peeked(const LaunchedRisc& risc, const Use& use) {
    CbState* cb = cb_at(context_.map.space_of(risc.tile), use.begin);
    if (cb == nullptr) return;
    for (std::uint64_t place = (use.begin - cb->region->begin) / cb->page_size();
         place < cb->pages.size() && cb->address_of(place) < use.end; ++place)
        cb->pages[place].read = true;
}

/// Two RISCs may take turns on one side, if something orders them and their own pointers agree.
void CbRules::check_rival(CbState& cb, CbSide side, const Site& call, const Use& rival, bool in_step) {
    if (cb.broken || !rival.site || rival.site.risc == call.risc) return;
    const bool ordered = context_.ordering.has_ended(rival, context_.ordering.clock(*call.risc));
    if (ordered && in_step) return;
    cb.broken = true;
    // Whichever came first in this run, the finding stands at the RISC that only waited.
    const bool rival_waited = rival.role == Role::load;
    const Site& site = rival_waited ? rival.site : call;
    const Site& other = rival_waited ? call : rival.site;
    const char* role = side == CbSide::producer ? "producer" : "consumer";
    context_.findings.add(
        side == CbSide::producer ? FindingCode::cb_two_producers : FindingCode::cb_two_consumers, site, other,
        [&] {
            return Explanation{
                fmt::format("CB {} has two {}s: this {}, and the {} {}, which {}", cb.region->cb->index, role,
                            site.call("call"), other.call("call"), other.seen_from(site.risc),
                            ordered ? "moved only its own RISC's pointer, so this one is at the wrong page"
                                    : "can take the same pages first"),
                fmt::format("give each {} a circular buffer of its own", role)};
        });
}

void CbRules::check_count(CbState& cb, const CbMove& call) {
    const bool pushes = call.side == CbSide::producer;
    const auto total =
        static_cast<std::int64_t>(cb.side(call.side).total + call.pages - (pushes ? cb.capacity : 0));
    const std::uint64_t supplied = cb.opposite(call.side).total;
    // A CB over a buffer is full without a push.
    const bool prefilled = !pushes && supplied == 0 && !cb.region->cb->buffer.empty();
    if (cb.broken || total <= 0 || prefilled) return;
    if (pushes && call.site.risc->drives_thread &&
        cb.is_reworked_in_place(static_cast<std::uint64_t>(total - 1)))
        return;
    const CbState::Handover* handover = cb.opposite(call.side).reaching(static_cast<std::uint64_t>(total));
    if (handover != nullptr &&
        context_.ordering.has_ended(handover->use, context_.ordering.clock(*call.site.risc)))
        return;
    cb.broken = true;
    context_.findings.add(pushes ? FindingCode::cb_overflow : FindingCode::cb_underflow, call.site, [&] {
        const std::int64_t available = call.pages - total + static_cast<std::int64_t>(supplied);
        const std::string why = handover != nullptr
                                    ? fmt::format("which were {} only by luck", pushes ? "free" : "there")
                                : pushes ? fmt::format("which has {} of {} free", available, cb.capacity)
                                         : fmt::format("which holds {}", available);
        return Explanation{
            fmt::format("{} {} {} {} CB {}, {}", call.site.call("the kernel"), pushes ? "adds" : "takes",
                        counted(call.pages, "page"), pushes ? "to" : "from", call.index, why),
            fmt::format("call {} for at least as many pages first",
                        pushes ? "cb_reserve_back" : "cb_wait_front")};
    });
}

void CbRules::check_wrap(CbState& cb, const CbMove& call, std::uint64_t place) {
    // A compute kernel's pointers do come back.
    if (!cb.is_followed() || call.site.risc->drives_thread || place + call.pages <= cb.capacity) return;
    cb.broken = true;
    context_.findings.add(FindingCode::cb_wrap, call.site, [&] {
        return Explanation{
            fmt::format(
                "{} steps {} from page {} of CB {}, which has {}: a pointer wraps only if it lands exactly "
                "on the end, so this one leaves the CB",
                call.site.call("the kernel"), counted(call.pages, "page"), place, call.index, cb.capacity),
            fmt::format("make the CB a multiple of {} pages, or end each lap exactly", call.pages)};
    });
}

}  // namespace stripesim
