#pragma once

#include <array>
#include <map>
#include <vector>

#include "kernels/abi/abi.hpp"
#include "sim/observe/checker/milestones.hpp"
#include "sim/observe/checker/use.hpp"

namespace stripesim {

/// What is certain to come before what, on any card and at any speed: by program order, barriers, the NoC's
/// order within a VC, and whatever RISCs learn from each other.
class Ordering {
public:
    struct LastBarrier {
        Site site;
        /// Transfers with ids below this were issued before it.
        std::uint64_t end = 0;
    };

    explicit Ordering(const Roster& roster);

    VectorClock& clock(const LaunchedRisc& risc) { return riscs_[risc.id].clock; }
    const LastBarrier& last_barrier(const LaunchedRisc& risc) const { return riscs_[risc.id].last_barrier; }

    /// Takes each transfer's far end, in the order of issue.
    void issued(const Use& far_end);
    void passed_barrier(const Site& site, abi::Barrier kind, std::uint32_t noc, std::uint32_t transaction_id);
    /// Any barrier, even one that settles nothing.
    void note_barrier(const Site& site);
    /// Publishes the RISC's clock for a push, a pop or a signal.
    VectorClock hand_over(const Site& site);
    /// The one by which the holder of `clock` has heard that the use had begun, if it is still known.
    Site hand_over_after(const Use& use, const VectorClock& clock) const;
    /// `witness` has seen this write or increment arrive, so all that went ahead of it has arrived too.
    void saw_arrive(const LaunchedRisc& witness, const Use& far_end);

    bool has_begun(const Use& use, const VectorClock& clock) const {
        return clock.at(riscs_[use.site.risc->id].slot) >= use.epoch;
    }
    /// Whether the use is over and done with for whoever holds this clock.
    bool has_ended(const Use& use, const VectorClock& clock) const {
        return has_begun(use, clock) && (!is_transfer(use.role) || is_complete(use, clock));
    }
    /// Whether the NoC delivers the write `first` before it serves `second`.
    bool arrives_before(const Use& first, const Use& second) const;

private:
    static constexpr std::size_t transaction_ids = 16;

    struct BarriersPassed {
        std::array<Milestones, static_cast<std::size_t>(abi::Barrier::reads_with_id)> plain;
        std::array<Milestones, transaction_ids> answered;
        std::array<Milestones, transaction_ids> flushed;
    };

    /// The packets of one VC from one NIU to one tile.
    struct Path {
        std::vector<std::pair<std::uint32_t, Milestones>> witnesses;
        /// The latest of each kind, from the first write on. A barrier on any of them vouches for that write.
        std::vector<Use> latest;
    };
    /// By the far end.
    using Paths = std::map<std::uint16_t, Path>;

    struct RiscState {
        std::uint32_t slot = 0;
        VectorClock clock;
        std::array<BarriersPassed, noc_count> barriers;
        LastBarrier last_barrier;
        std::vector<std::pair<Epoch, Site>> hand_overs;
        /// The RISCs whose barriers wait for its transfers: itself, and the other on its NIUs.
        std::vector<const RiscState*> waiters;
        /// Paths on which it has sent more than one kind of packet since a barrier last covered them.
        std::vector<Path*> mixed_paths;
    };

    std::size_t niu_of(const LaunchedRisc& risc, std::uint32_t noc) const;
    std::size_t lane_of(const Use& use) const;
    bool is_complete(const Use& use, const VectorClock& clock) const;
    static bool is_covered(const Use& use, const BarriersPassed& barriers, Epoch epoch);
    static bool is_witnessed(const Path& path, const Use& use, const VectorClock& clock);
    static void witness(Path& path, const RiscState& risc, const Use& use);

    std::vector<RiscState> riscs_;
    /// By NIU, one more than its latest transfer's id.
    std::vector<std::uint64_t> issued_end_;
    std::vector<Paths> lanes_;
};

}  // namespace stripesim
