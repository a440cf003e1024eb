#pragma once

#include <cstdint>
#include <utility>

#include "models/clock/cycle.hpp"
#include "models/noc/turn.hpp"

namespace stripesim {

/// The streams through a Tensix's two ports meet in the banks of its L1. One that is being read out is
/// delayed by every flit that is written, and by the other read stream when the NoC holds that one up, since
/// it cannot overtake.
struct L1Conflicts {
    double cycles_per_flit_written = 0;
    /// Below 1, so that a blocked NoC slows the other and never stops it.
    double share_of_stalls = 0;
    /// The sum of those delays so far.
    double cycles = 0;

    /// The NIUs and the coprocessor meet there too: the flits that the former have read or written so far,
    /// and the time for which the latter has held all the banks, or the like of it.
    std::uint64_t flits = 0;
    double coprocessor_cycles = 0;
};

/// One port's part in its tile's conflicts. A port with no L1 has none.
class L1Share {
public:
    L1Share() = default;
    explicit L1Share(L1Conflicts& conflicts) : conflicts_(&conflicts) {}

    L1Share fresh() const { return conflicts_ != nullptr ? L1Share(*conflicts_) : L1Share(); }

    void written(int flits) {
        if (conflicts_ == nullptr) return;
        conflicts_->cycles += flits * conflicts_->cycles_per_flit_written;
        conflicts_->flits += static_cast<std::uint64_t>(flits);
    }

    void read(int flits) {
        if (conflicts_ != nullptr) conflicts_->flits += static_cast<std::uint64_t>(flits);
    }

    void stalled(double cycles) {
        if (conflicts_ == nullptr) return;
        conflicts_->cycles += cycles * conflicts_->share_of_stalls;
        accounted_ += cycles * conflicts_->share_of_stalls;
    }

    /// What the others cost this port in the last turn, if it was sending then. Only responses suffer from
    /// the NIUs: a multicast that loops back into its own L1 is measured at the full rate.
    double delay_before(Cycle turn, bool responds) {
        if (conflicts_ == nullptr) return 0;
        const double by_nius = conflicts_->cycles - std::exchange(accounted_, conflicts_->cycles);
        const double by_coprocessor = conflicts_->coprocessor_cycles -
                                      std::exchange(coprocessor_cycles_, conflicts_->coprocessor_cycles);
        if (std::exchange(last_turn_, turn) != turn - turn_cycles) return 0;
        return (responds ? by_nius : 0) + by_coprocessor;
    }

private:
    L1Conflicts* conflicts_ = nullptr;
    /// The part of the sum that this port has caused or suffered.
    double accounted_ = 0;
    double coprocessor_cycles_ = 0;
    Cycle last_turn_ = 0;
};

}  // namespace stripesim
