#include "sim/observe/checker/cb_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/observe/findings/stall.hpp"

namespace stripesim {

CbRules::State* CbRules::find(const Call& call) {
    const Region* region = context_.map.cb(context_.map.space_of(call.site.risc->tile), call.index);
    if (region == nullptr) {
        context_.findings.add(FindingCode::cb_undefined, call.site,
                              [&] { return explain_undefined_cb(call.site, call.index); });
        return nullptr;
    }
    State& cb = states_[region];
    if (cb.region == nullptr) {
        cb.region = region;
        cb.capacity = region->cb->total_size / region->cb->page_size;
    }
    return &cb;
}

void CbRules::ask(const Call& call) {
    const State* cb = find(call);
    if (cb == nullptr || call.pages <= cb->capacity) return;
    context_.findings.add(FindingCode::cb_capacity, call.site,
                          [&] { return explain_capacity(call.site, *cb->region->cb, call.pages); });
}

std::int64_t CbRules::needed(const State& cb, Side side, std::uint32_t pages) {
    return static_cast<std::int64_t>(cb.ends[side].total + pages - (side == producer ? cb.capacity : 0));
}

const CbRules::Handover* CbRules::supplier(const State& cb, Side side, std::int64_t total) {
    const std::deque<Handover>& handovers = cb.ends[1 - side].handovers;
    const auto found =
        std::ranges::lower_bound(handovers, static_cast<std::uint64_t>(total), {}, &Handover::total);
    return total <= 0 || found == handovers.end() ? nullptr : &*found;
}

/// The RISC learns only from the push or pop that it needed. That later ones had come too was luck.
void CbRules::grant(Side side, const Call& call) {
    State* cb = find(call);
    if (cb == nullptr || call.pages == 0) return;
    VectorClock& clock = context_.ordering.clock(*call.site.risc);
    if (const Handover* handover = supplier(*cb, side, needed(*cb, side, call.pages)))
        clock.learn(handover->clock);
    End& end = cb->ends[side];
    check_rival(*cb, side, call, end.last, true);
    end.grants[static_cast<std::size_t>(call.site.risc->processor)] = {call.site, 0, 0, clock.own()};
}

void CbRules::hand_over(Side side, const Call& call) {
    State* cb = find(call);
    if (cb == nullptr || call.pages == 0) return;
    End& end = cb->ends[side];
    check_rival(*cb, side, call, end.last, call.pointer == end.pointer);
    for (const Use& grant : end.grants) check_rival(*cb, side, call, grant, true);
    check_count(*cb, side, call);
    check_wrap(*cb, call);

    VectorClock& clock = context_.ordering.clock(*call.site.risc);
    const std::uint64_t past = call.pointer + std::uint64_t{call.pages} * cb->region->cb->page_size;
    end.last = {call.site, call.pointer, past, clock.own(), side == producer ? Role::push : Role::pop};
    if (!cb->broken && cb->region->holds(call.pointer)) use_pages(*cb, end.last, clock);
    end.pointer = past == cb->region->end ? cb->region->begin : past;
    end.total += call.pages;
    end.handovers.push_back({end.total, end.last, clock.publish()});
    if (end.handovers.size() > cb->capacity + 1) end.handovers.pop_front();
}

void CbRules::use_pages(const State& cb, Use use, const VectorClock& clock) {
    const Space space = context_.map.space_of(use.site.risc->tile);
    races_.add(space, use, clock);
    // The compute kernel that a stand-in replaces would have written the pages that it pushes.
    if (use.role != Role::push || use.site.risc->processor != Processor::trisc0 ||
        !cb.region->cb->buffer.empty())
        return;
    use.role = Role::store;
    races_.add(space, use, clock);
}

/// Two RISCs may take turns on one side, if something orders them and their own pointers agree.
void CbRules::check_rival(State& cb, Side side, const Call& call, const Use& rival, bool in_step) {
    if (cb.broken || !rival.site || rival.site.risc == call.site.risc) return;
    const bool ordered = context_.ordering.has_ended(rival, context_.ordering.clock(*call.site.risc));
    if (ordered && in_step) return;
    cb.broken = true;
    // Whichever came first in this run, the finding stands at the RISC that only waited.
    const bool rival_waited = rival.role == Role::load;
    const Site& site = rival_waited ? rival.site : call.site;
    const Site& other = rival_waited ? call.site : rival.site;
    const char* role = side == producer ? "producer" : "consumer";
    context_.findings.add(
        side == producer ? FindingCode::cb_two_producers : FindingCode::cb_two_consumers, site, other, [&] {
            return Explanation{
                fmt::format("CB {} has two {}s: this {}, and the {} {}, which {}", call.index, role,
                            site.call("call"), other.call("call"), other.seen_from(site.risc),
                            ordered ? "moved only its own RISC's pointer, so this one is at the wrong page"
                                    : "can take the same pages first"),
                fmt::format("give each {} a circular buffer of its own", role)};
        });
}

void CbRules::check_count(State& cb, Side side, const Call& call) {
    const std::int64_t total = needed(cb, side, call.pages);
    const std::uint64_t supplied = cb.ends[1 - side].total;
    // A CB over a buffer is full without a push.
    const bool prefilled = side == consumer && supplied == 0 && !cb.region->cb->buffer.empty();
    if (cb.broken || total <= 0 || prefilled) return;
    const Handover* handover = supplier(cb, side, total);
    if (handover != nullptr &&
        context_.ordering.has_ended(handover->use, context_.ordering.clock(*call.site.risc)))
        return;
    cb.broken = true;
    const bool pushes = side == producer;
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

void CbRules::check_wrap(State& cb, const Call& call) {
    const std::uint32_t page_size = cb.region->cb->page_size;
    if (cb.broken || !cb.region->holds(call.pointer)) return;
    if (call.pointer + std::uint64_t{call.pages} * page_size <= cb.region->end) return;
    cb.broken = true;
    context_.findings.add(FindingCode::cb_wrap, call.site, [&] {
        return Explanation{
            fmt::format(
                "{} steps {} from page {} of CB {}, which has {}: a pointer wraps only if it lands exactly "
                "on the end, so this one leaves the CB",
                call.site.call("the kernel"), counted(call.pages, "page"),
                (call.pointer - cb.region->begin) / page_size, call.index, cb.capacity),
            fmt::format("make the CB a multiple of {} pages, or end each lap exactly", call.pages)};
    });
}

}  // namespace stripesim
