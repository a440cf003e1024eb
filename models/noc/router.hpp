#pragma once

#include "models/noc/switch_priority.hpp"
#include "models/noc/tokens.hpp"
#include "models/noc/vc_allocator.hpp"

namespace stripesim {

/// A cut-through router with three inputs of sixteen VCs, credits and finite buffers.
///
/// It moves each lane's flits a turn at a time, as masks of cycles, and gives exactly the cycles of
/// `ReferenceRouter`. That is safe because priority is fixed within a turn, so a lane depends only on the
/// lanes ahead of it, until a header arrives or a tail frees a VC. The turn is cut into spans at those
/// cycles.
class Router {
public:
    Router(const RouterSite& site, RowActivity& row);

    void connect(Side side, Router& next);
    void inject(std::size_t vc, Packet* header, Cycle turn, CycleMask cycles);
    void advance(Cycle turn);

    const LinkFlits& link_flits(Side side) const { return link_flits_[side]; }

private:
    struct Lane {
        Tokens flits;
        /// The previous router's credits for this lane.
        Tokens credits;
        /// The rest describes the packet that holds a path, if there is one.
        std::uint64_t priority = 0;
        int flits_left = 0;
        Path path;
        std::uint8_t index = 0;
        std::uint8_t flits_this_turn = 0;
        CycleMask planned = 0;
        Packet* delivered = nullptr;
        /// Headers that have no path yet.
        Packet* first_header = nullptr;
        Packet* last_header = nullptr;
    };

    void wake() { row_->routing |= column_bit_; }
    Lane& next_lane(std::size_t side, std::size_t vc) { return next_[side]->lanes_[lane_index(side, vc)]; }
    void expect(std::size_t index, Packet& header);

    bool pass_through(Cycle turn);
    int route_headers(Cycle cycle, int span);
    void start(const VcAllocator::Grant& grant);
    bool pool_may_fill(std::size_t side, Cycle cycle);
    int pooled_places(std::size_t side, Cycle cycle);
    CycleMask credited(std::size_t side, std::size_t vc, Cycle cycle, bool pool_is_tight);
    int plan(Cycle cycle, int span, CycleMask accepting);
    void send(Lane& lane, Cycle turn, CycleMask cycles);
    void finish(Lane& lane);
    void rank_lanes(Cycle turn);
    bool may_move_after(Cycle turn);

    /// A bit for each lane that has a header and has not yet asked for its path.
    std::uint64_t unrouted_ = 0;
    /// A bit for each lane that has asked for a path or holds one.
    std::uint64_t routed_ = 0;
    std::uint64_t sent_this_turn_ = 0;
    /// For each link, a bit for each VC that may be using places in the next router's buffer.
    std::array<std::uint32_t, 2> vcs_in_use_{};
    bool freed_vc_ = false;
    /// Kept here, since most turns need nothing else from the port's cache line.
    bool port_streams_;
    int vcs_that_fit_pool_;
    int hop_cycles_;
    int credit_cycles_;
    std::uint32_t column_bit_;
    RowActivity* row_;
    Port* port_;
    const NocSpec* spec_;
    std::array<Router*, 2> next_{};
    std::array<Router*, 2> previous_{};
    std::array<LinkFlits, 2> link_flits_;
    /// The lanes that hold a path, in order of priority.
    std::vector<Lane*> moving_;
    VcAllocator allocator_;
    std::array<Lane, lane_count> lanes_;
};

}  // namespace stripesim
