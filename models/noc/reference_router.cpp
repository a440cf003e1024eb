#include "models/noc/reference_router.hpp"

#include <algorithm>
#include <utility>

#include "models/support/bits.hpp"

namespace stripesim {

ReferenceRouter::ReferenceRouter(const RouterSite& site, RowActivity& row)
    : site_(site), row_(&row), allocator_(site) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) lanes_[lane].priority = switch_priority(lane, 0, 0);
}

void ReferenceRouter::connect(Side side, ReferenceRouter& next) {
    outputs_[side].next = &next;
    next.previous_[side] = this;
}

void ReferenceRouter::inject(std::size_t vc, Packet* header, Cycle turn, CycleMask cycles) {
    for_each_bit(cycles, [&](std::size_t cycle) {
        receive(lane_index(niu_side, vc), {turn + static_cast<Cycle>(cycle), std::exchange(header, nullptr)});
    });
}

void ReferenceRouter::receive(std::size_t lane, const Flit& flit) {
    lanes_[lane].flits.push_back(flit);
    ++flits_held_;
    row_->routing |= 1U << site_.tile.x;
}

void ReferenceRouter::advance(Cycle turn) {
    const CycleMask accepting = site_.port->accepting(turn);
    for (Cycle cycle = turn; cycle < turn + turn_cycles; ++cycle) {
        take_credits(cycle);
        allocate_vcs(cycle);
        switch_flits(turn, cycle, accepting);
    }
    for (std::size_t index = 0; Lane & lane : lanes_) {
        if (lane.flits_this_turn > 0) lane.priority = switch_priority(index, turn, lane.flits_this_turn);
        lane.flits_this_turn = 0;
        ++index;
    }
    if (flits_held_ > 0) row_->routing |= 1U << site_.tile.x;
}

void ReferenceRouter::take_credits(Cycle cycle) {
    for (Output& output : outputs_) {
        for (; !output.credits.empty() && output.credits.front().arrival <= cycle;
             output.credits.pop_front()) {
            --output.in_use[output.credits.front().vc];
        }
    }
}

void ReferenceRouter::allocate_vcs(Cycle cycle) {
    for (std::size_t index = 0; Lane & lane : lanes_) {
        if (!lane.routed && !lane.flits.empty() && lane.flits.front().arrival <= cycle) {
            allocator_.request(index, *lane.flits.front().header);
            lane.routed = true;
        }
        ++index;
    }
    while (const auto grant = allocator_.grant()) lanes_[grant->lane].grant = grant;
}

/// Each VC has one place of its own in the next buffer, and draws the rest from a pool that all of them
/// share.
bool ReferenceRouter::has_credit(std::size_t side, std::size_t vc) const {
    const auto& in_use = outputs_[side].in_use;
    int pooled = 0;
    for (const int places : in_use) pooled += std::max(0, places - 1);
    return in_use[vc] == 0 || (in_use[vc] < site_.spec->vc_flits && pooled < site_.spec->pooled_flits);
}

void ReferenceRouter::switch_flits(Cycle turn, Cycle cycle, CycleMask accepting) {
    contenders_.clear();
    for (std::size_t index = 0; const Lane& lane : lanes_) {
        if (lane.grant && !lane.flits.empty() && lane.flits.front().arrival <= cycle)
            contenders_.push_back(index);
        ++index;
    }
    std::ranges::sort(contenders_, {}, [&](std::size_t index) { return lanes_[index].priority; });

    std::array<bool, side_count> input_busy{};
    unsigned outputs_busy = (accepting >> (cycle - turn) & 1U) != 0 ? 0 : 1U << niu_side;
    for (const std::size_t index : contenders_) {
        const Path path = lanes_[index].grant->path;
        bool can_go = !input_busy[index / vc_count] && (outputs_busy & path.outputs) == 0;
        for_each_bit(unsigned{path.outputs}, [&](std::size_t side) {
            if (side != niu_side && !has_credit(side, path.vc[side])) can_go = false;
        });
        if (!can_go) continue;
        input_busy[index / vc_count] = true;
        outputs_busy |= path.outputs;
        send(index, turn, cycle);
    }
}

void ReferenceRouter::send(std::size_t index, Cycle turn, Cycle cycle) {
    Lane& lane = lanes_[index];
    const VcAllocator::Grant grant = *lane.grant;
    const bool head = lane.flits_sent == 0;
    const bool tail = ++lane.flits_sent == grant.flits;
    const CycleMask when = 1U << (cycle - turn);
    lane.flits.pop_front();
    --flits_held_;
    ++lane.flits_this_turn;

    if (const std::size_t input = index / vc_count; input == niu_side) {
        site_.port->drain(index % vc_count, turn, when, tail);
    } else {
        previous_[input]->outputs_[input].credits.push_back(
            {cycle + site_.spec->credit_cycles, index % vc_count});
    }
    for_each_bit(unsigned{grant.path.outputs}, [&](std::size_t side) {
        if (side == niu_side) return site_.port->deliver(*grant.headers[side], turn, when, tail);
        Output& output = outputs_[side];
        const std::size_t vc = grant.path.vc[side];
        ++output.in_use[vc];
        ++(is_response_vc(vc) ? output.flits.responses : output.flits.requests);
        output.next->receive(lane_index(side, vc),
                             {cycle + site_.spec->hop_cycles, head ? grant.headers[side] : nullptr});
    });
    if (tail) {
        allocator_.release(grant.path);
        lane.grant.reset();
        lane.routed = false;
        lane.flits_sent = 0;
    }
}

}  // namespace stripesim
