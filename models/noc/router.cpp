#include "models/noc/router.hpp"

#include <algorithm>
#include <utility>

#include "models/support/bits.hpp"

namespace stripesim {
namespace {

constexpr std::uint64_t lane_bit(std::size_t index) { return std::uint64_t{1} << index; }

constexpr unsigned link_outputs = 1U << x_side | 1U << y_side;

}  // namespace

Router::Router(const RouterSite& site, RowActivity& row)
    : port_streams_(site.port->streaming()),
      vcs_that_fit_pool_(site.spec->pooled_flits / std::max(1, site.spec->vc_flits - 1)),
      hop_cycles_(site.spec->hop_cycles),
      credit_cycles_(site.spec->credit_cycles),
      column_bit_(1U << site.tile.x),
      row_(&row),
      port_(site.port),
      spec_(site.spec),
      allocator_(site) {
    for (std::uint8_t index = 0; Lane & lane : lanes_) {
        lane.credits = Tokens(spec_->vc_flits);
        lane.priority = switch_priority(index, 0, 0);
        lane.index = index++;
    }
}

void Router::connect(Side side, Router& next) {
    next_[side] = &next;
    next.previous_[side] = this;
}

void Router::inject(std::size_t vc, Packet* header, Cycle turn, CycleMask cycles) {
    if (header != nullptr) expect(lane_index(niu_side, vc), *header);
    lanes_[lane_index(niu_side, vc)].flits.add(turn, cycles, std::popcount(cycles));
}

/// A header is queued before its flit arrives. It is routed only once the lane's count shows the flit.
void Router::expect(std::size_t index, Packet& header) {
    Lane& lane = lanes_[index];
    header.next = nullptr;
    (lane.first_header == nullptr ? lane.first_header : lane.last_header->next) = &header;
    lane.last_header = &header;
    unrouted_ |= lane_bit(index) & ~routed_;
}

[[gnu::flatten]] void Router::advance(Cycle turn) {
    if ((unrouted_ | routed_) == 0) return;
    if (unrouted_ == 0 && moving_.size() == 1 && std::has_single_bit(routed_) && pass_through(turn)) return;
    const CycleMask accepting = port_streams_ ? port_->accepting(turn) : whole_turn;
    // A VC or a place in the request queue may have come free at the end of the last turn, or since.
    bool may_grant = freed_vc_ || (allocator_.wants_queue_place() && port_->has_queue_place());
    for (int offset = 0; offset < turn_cycles;) {
        int span = turn_cycles - offset;
        if (unrouted_ != 0) {
            const std::uint64_t routed_before = routed_;
            span = route_headers(turn + offset, span);
            may_grant |= routed_ != routed_before;
        }
        while (may_grant && allocator_.has_requests()) {
            const auto grant = allocator_.grant();
            if (!grant) break;
            start(*grant);
        }
        may_grant = false;
        if (!moving_.empty()) {
            span = plan(turn + offset, span, accepting >> offset);
            for (Lane* lane : moving_) {
                const CycleMask cycles = lane->planned & first_cycles(span);
                if (cycles != 0) send(*lane, turn, cycles << offset);
                may_grant |= lane->flits_left == 0;
            }
            if (may_grant) std::erase_if(moving_, [](const Lane* lane) { return lane->flits_left == 0; });
        }
        offset += span;
    }
    freed_vc_ = may_grant;

    if (sent_this_turn_ != 0) {
        rank_lanes(turn);
        wake();
    } else if (accepting != whole_turn || may_move_after(turn)) {
        wake();
    }
}

/// The commonest turn: one packet streams along a link, with no other in the router or on its way. Nothing is
/// arbitrated, so the plan is just its flits against its credits.
bool Router::pass_through(Cycle turn) {
    Lane& lane = *moving_.front();
    const auto side = static_cast<std::size_t>(std::countr_zero(lane.path.outputs));
    if ((lane.path.outputs != 1U << x_side && lane.path.outputs != 1U << y_side) ||
        lane.first_header != nullptr || std::popcount(vcs_in_use_[side]) > vcs_that_fit_pool_) {
        return false;
    }
    const CycleMask credits = next_lane(side, lane.path.vc[side]).credits.usable_from(turn);
    const CycleMask cycles = turn_tables.after_both[lane.flits.usable_from(turn)][credits];
    if (cycles == 0) return false;
    send(lane, turn, cycles);
    if (lane.flits_left == 0) moving_.clear();
    rank_lanes(turn);
    wake();
    return true;
}

/// Asks for a path for each header that is here, and shortens the span to end where the next one arrives.
int Router::route_headers(Cycle cycle, int span) {
    for_each_bit(unrouted_, [&](std::size_t index) {
        Lane& lane = lanes_[index];
        const int wait = std::countr_zero(lane.flits.usable_from(cycle));
        if (wait > 0) {
            span = std::min(span, wait);
            return;
        }
        Packet& header = *std::exchange(lane.first_header, lane.first_header->next);
        allocator_.request(index, header);
        unrouted_ &= ~lane_bit(index);
        routed_ |= lane_bit(index);
    });
    return span;
}

void Router::start(const VcAllocator::Grant& grant) {
    Lane& lane = lanes_[grant.lane];
    lane.path = grant.path;
    lane.flits_left = grant.flits;
    lane.delivered = grant.headers[niu_side];
    for_each_bit(grant.path.outputs & link_outputs, [&](std::size_t side) {
        next_[side]->expect(lane_index(side, grant.path.vc[side]), *grant.headers[side]);
        vcs_in_use_[side] |= 1U << grant.path.vc[side];
    });
    moving_.push_back(&lane);
    for (auto at = moving_.end() - 1; at != moving_.begin() && at[-1]->priority > lane.priority; --at) {
        std::iter_swap(at - 1, at);
    }
}

/// Counts the pooled places that are taken once this cycle's credits are in, and forgets VCs that have
/// drained.
int Router::pooled_places(std::size_t side, Cycle cycle) {
    int pooled = 0;
    for_each_bit(vcs_in_use_[side], [&](std::size_t vc) {
        const int places = spec_->vc_flits - next_lane(side, vc).credits.held_before(cycle + 1);
        pooled += std::max(0, places - 1);
        if (places == 0 && !allocator_.holds(side, vc)) vcs_in_use_[side] &= ~(1U << vc);
    });
    return pooled;
}

/// The pool ties a link's VCs to each other, but only when it can run out within a turn.
bool Router::pool_may_fill(std::size_t side, Cycle cycle) {
    const auto crowded = [&] { return std::popcount(vcs_in_use_[side]) > vcs_that_fit_pool_; };
    return crowded() && pooled_places(side, cycle) + turn_cycles > spec_->pooled_flits && crowded();
}

CycleMask Router::credited(std::size_t side, std::size_t vc, Cycle cycle, bool pool_is_tight) {
    const Tokens& credits = next_lane(side, vc).credits;
    if (pool_is_tight && credits.held_before(cycle + 1) < spec_->vc_flits &&
        pooled_places(side, cycle) >= spec_->pooled_flits) {
        return 0;
    }
    return credits.usable_from(cycle);
}

/// Works out when each lane would send, and shortens the span to end with the first tail.
int Router::plan(Cycle cycle, int span, CycleMask accepting) {
    const bool pool_is_tight = pool_may_fill(x_side, cycle) || pool_may_fill(y_side, cycle);
    if (pool_is_tight) span = 1;
    std::array<CycleMask, side_count> input_free{whole_turn, whole_turn, whole_turn};
    std::array<CycleMask, side_count> output_free{whole_turn, whole_turn, accepting};
    for (Lane* lane : moving_) {
        const unsigned outputs = lane->path.outputs;
        CycleMask ready = lane->flits.usable_from(cycle);
        CycleMask free = input_free[lane->index / vc_count] & first_cycles(span);
        for_each_bit(outputs, [&](std::size_t side) {
            free &= output_free[side];
            if (side == niu_side) return;
            ready = turn_tables.after_both[ready][credited(side, lane->path.vc[side], cycle, pool_is_tight)];
        });
        CycleMask cycles = turn_tables.fit[ready][free];
        if (std::popcount(cycles) >= lane->flits_left) {
            cycles = turn_tables.first[static_cast<std::size_t>(lane->flits_left)][cycles];
            span = last_cycle(cycles) + 1;
        }
        lane->planned = cycles;
        input_free[lane->index / vc_count] &= ~cycles;
        for_each_bit(outputs, [&](std::size_t side) { output_free[side] &= ~cycles; });
    }
    return span;
}

void Router::send(Lane& lane, Cycle turn, CycleMask cycles) {
    const int flits = std::popcount(cycles);
    lane.flits.take(flits);
    lane.flits_left -= flits;
    lane.flits_this_turn += static_cast<std::uint8_t>(flits);
    sent_this_turn_ |= lane_bit(lane.index);
    const bool tail = lane.flits_left == 0;

    if (const std::size_t input = lane.index / vc_count; input == niu_side) {
        port_->drain(lane.index % vc_count, turn, cycles, tail);
    } else {
        lane.credits.add(turn, cycles << credit_cycles_, flits);
        previous_[input]->wake();
    }
    for_each_bit(unsigned{lane.path.outputs}, [&](std::size_t side) {
        if (side == niu_side) return port_->deliver(*lane.delivered, turn, cycles, tail);
        Lane& next = next_lane(side, lane.path.vc[side]);
        next.credits.take(flits);
        next.flits.add(turn, cycles << hop_cycles_, flits);
        next_[side]->wake();
        LinkFlits& link = link_flits_[side];
        (is_response_vc(lane.index) ? link.responses : link.requests) += static_cast<std::uint64_t>(flits);
    });
    if (tail) finish(lane);
}

void Router::finish(Lane& lane) {
    allocator_.release(lane.path);
    routed_ &= ~lane_bit(lane.index);
    if (lane.first_header != nullptr) unrouted_ |= lane_bit(lane.index);
}

void Router::rank_lanes(Cycle turn) {
    for_each_bit(std::exchange(sent_this_turn_, 0), [&](std::size_t index) {
        Lane& lane = lanes_[index];
        lane.priority = switch_priority(index, turn, std::exchange(lane.flits_this_turn, 0));
    });
    if (moving_.size() > 1) std::ranges::sort(moving_, {}, &Lane::priority);
}

/// A router that moved nothing can sleep unless a flit or a credit is already on its way: whatever else could
/// unblock it wakes it.
bool Router::may_move_after(Cycle turn) {
    const Cycle next_turn = turn + turn_cycles;
    CycleMask arriving = 0;
    for_each_bit(unrouted_,
                 [&](std::size_t index) { arriving |= lanes_[index].flits.arriving_from(next_turn); });
    for (const Lane* lane : moving_) arriving |= lane->flits.arriving_from(next_turn);
    for (const Side side : {x_side, y_side}) {
        for_each_bit(vcs_in_use_[side], [&](std::size_t vc) {
            arriving |= next_lane(side, vc).credits.arriving_from(next_turn);
        });
    }
    return arriving != 0;
}

}  // namespace stripesim
