#pragma once

#include <deque>

#include "models/noc/switch_priority.hpp"
#include "models/noc/vc_allocator.hpp"

namespace stripesim {

/// A router stepped a cycle and a flit at a time. It defines the behaviour that `Router` must match exactly.
class ReferenceRouter {
public:
    ReferenceRouter(const RouterSite& site, RowActivity& row);

    void connect(Side side, ReferenceRouter& next);
    void inject(std::size_t vc, Packet* header, Cycle turn, CycleMask cycles);
    void advance(Cycle turn);

    const LinkFlits& link_flits(Side side) const { return outputs_[side].flits; }

private:
    struct Flit {
        Cycle arrival = 0;
        Packet* header = nullptr;
    };
    struct Lane {
        std::deque<Flit> flits;
        bool routed = false;
        std::optional<VcAllocator::Grant> grant;
        std::uint64_t priority = 0;
        int flits_sent = 0;
        int flits_this_turn = 0;
    };
    struct Credit {
        Cycle arrival = 0;
        std::size_t vc = 0;
    };
    struct Output {
        ReferenceRouter* next = nullptr;
        /// Places in the next router's buffer that have not been credited back.
        std::array<int, vc_count> in_use{};
        std::deque<Credit> credits;
        LinkFlits flits;
    };

    void receive(std::size_t lane, const Flit& flit);
    void take_credits(Cycle cycle);
    void allocate_vcs(Cycle cycle);
    void switch_flits(Cycle turn, Cycle cycle, CycleMask accepting);
    bool has_credit(std::size_t side, std::size_t vc) const;
    void send(std::size_t index, Cycle turn, Cycle cycle);

    RouterSite site_;
    RowActivity* row_;
    VcAllocator allocator_;
    std::array<Lane, lane_count> lanes_;
    std::array<Output, 2> outputs_;
    std::array<ReferenceRouter*, 2> previous_{};
    std::vector<std::size_t> contenders_;
    int flits_held_ = 0;
};

}  // namespace stripesim
