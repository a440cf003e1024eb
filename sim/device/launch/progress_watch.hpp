#pragma once

#include <deque>
#include <optional>

#include "sim/device/launch/kernel_listener.hpp"
#include "sim/observe/watchdog.hpp"

namespace stripesim {

/// Tells, between slices of a boot or a launch, whether the chip is getting anywhere. Like `Watchdog` it
/// counts simulated work, but its RISCs never halt, and may compute for long without a transfer.
class ProgressWatch : public TransferObserver {
public:
    /// A launch that takes longer, about a second on a card, is taken never to end.
    static constexpr Cycle most_cycles = 1'000'000'000;

    ProgressWatch(const std::deque<KernelListener>& listeners, Cycle begin)
        : listeners_(listeners), begin_(begin), last_move_(begin) {}

    void issued(const Transfer& transfer) override;
    void completed(const Transfer& transfer, Cycle now) override;

    /// Why there is no point in going on, if so.
    std::optional<Ending> inspect(Cycle now);
    bool network_is_still(Cycle now) const;
    Cycle last_move() const { return last_move_; }

private:
    bool all_spin() const;

    const std::deque<KernelListener>& listeners_;
    Cycle begin_;
    Cycle last_move_;
    std::int64_t in_flight_ = 0;
    std::uint64_t transfers_ = 0;
    std::uint64_t work_at_look_ = 0;
    /// What the transfers and the sleeping RISCs had done by the last look.
    std::uint64_t signs_of_life_ = 0;
};

}  // namespace stripesim
