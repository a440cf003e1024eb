#pragma once

#include <cstdint>
#include <optional>

#include "sim/machine/launch_setup.hpp"
#include "sim/observe/findings/launched_risc.hpp"

namespace stripesim {

/// Why a run is over.
enum class Ending : std::uint8_t {
    returned,
    window_closed,
    fault,
    /// Every RISC that has not returned waits or spins, and nothing will change that.
    hang,
    /// A RISC is in a loop that has no way out, though it does things there.
    no_exit,
    /// The RISCs have run `most_quiet_instructions` instructions between them since anything last moved.
    no_progress,
    cycle_limit,
};

/// Many cores that spin would take hours to reach `max_cycles`, so their instructions are limited too.
std::uint64_t most_quiet_instructions(const LaunchSetup& setup);

/// Whether each that has not halted is in a loop that none of the others will end. It is slow.
bool spin_for_ever(const std::vector<LaunchedRisc>& riscs);

/// Tells, between slices of a run, whether there is any point in going on. It counts simulated work and not
/// the host's time, so that a run always stops at the same cycle.
class Watchdog : public TransferObserver {
public:
    Watchdog(const LaunchSetup& setup, const std::vector<LaunchedRisc>& riscs, Cycle begin)
        : setup_(setup), riscs_(riscs), last_move_(begin), last_move_seen_(begin) {}

    void issued(const Transfer& transfer) override;
    void sent(const Transfer& /*transfer*/, Cycle now) override { last_move_ = now; }
    void completed(const Transfer& transfer, Cycle now) override;

    std::optional<Ending> inspect(Cycle now);
    int riscs_returned() const { return halted_; }
    /// The last cycle at which a transfer got any further.
    Cycle last_move() const { return last_move_; }

private:
    bool all_spin(std::uint64_t quiet_work, int running);
    bool any_without_exit() const;

    const LaunchSetup& setup_;
    const std::vector<LaunchedRisc>& riscs_;
    std::uint64_t in_flight_ = 0;
    std::uint64_t network_work_ = 0;
    Cycle last_move_;
    int halted_ = 0;

    Cycle last_move_seen_;
    std::uint64_t work_when_quiet_ = 0;
    std::uint64_t executed_when_quiet_ = 0;
    std::uint64_t executed_by_sleepers_ = 0;
    std::uint64_t work_at_last_return_ = 0;
    std::uint64_t work_at_exit_check_ = 0;
    std::uint64_t quiet_work_at_look_ = 0;
};

}  // namespace stripesim
