#include "sim/observe/watchdog.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "models/chip/chip.hpp"
#include "models/tensix/risc.hpp"

namespace stripesim {
namespace {

/// Work is in units of about one instruction, of which the host does a few hundred million a second.
constexpr std::uint64_t transfer_work = 1000;
constexpr std::uint64_t work_before_look = 400'000;
/// A kernel that cannot return gets this long to show its other mistakes.
constexpr std::uint64_t work_before_no_exit = 20'000'000;
constexpr std::uint64_t work_between_exit_checks = 2'000'000;
/// Transfers that have not moved for this long never will: they are retrying a path that stays reserved.
constexpr Cycle stalled_network_cycles = 1'000'000;

/// A RISC in reset has yet to start.
bool is_awake(Risc::State state) { return state == Risc::State::running || state == Risc::State::in_reset; }

bool may_end(const SpinDetector::Spin& one, const SpinDetector::Spin& other) {
    return std::ranges::any_of(one.changed, [&](std::uint32_t word) { return other.loaded.contains(word); });
}

}  // namespace

std::uint64_t most_quiet_instructions(const LaunchSetup& setup) {
    return std::max(10 * static_cast<std::uint64_t>(setup.max_cycles), work_before_no_exit);
}

bool spin_for_ever(const std::vector<LaunchedRisc>& riscs) {
    std::map<NocCoord, std::vector<SpinDetector::Spin>> by_tile;
    for (const LaunchedRisc& risc : riscs) {
        if (risc.model->state() == Risc::State::halted) continue;
        const auto spin = risc.model->spin();
        if (!spin) return false;
        for (const SpinDetector::Spin& neighbour : by_tile[risc.tile]) {
            if (may_end(*spin, neighbour) || may_end(neighbour, *spin)) return false;
        }
        by_tile[risc.tile].push_back(*spin);
    }
    return true;
}

void Watchdog::issued(const Transfer& transfer) {
    ++in_flight_;
    network_work_ += transfer_work + transfer.bytes / 4;
    last_move_ = transfer.issued;
}

void Watchdog::completed(const Transfer& /*transfer*/, Cycle now) {
    --in_flight_;
    last_move_ = now;
}

std::optional<Ending> Watchdog::inspect(Cycle now) {
    std::uint64_t work = network_work_;
    std::uint64_t executed = 0;
    std::uint64_t executed_by_sleepers = 0;
    int running = 0;
    int halted = 0;
    for (const LaunchedRisc& risc : riscs_) {
        const Risc::State state = risc.model->state();
        if (state == Risc::State::faulted) return Ending::fault;
        running += is_awake(state) ? 1 : 0;
        halted += state == Risc::State::halted ? 1 : 0;
        work += risc.model->work();
        executed += risc.model->executed();
        if (state == Risc::State::asleep) executed_by_sleepers += risc.model->executed();
    }
    const bool returned = std::exchange(halted_, halted) != halted;
    const bool moved = std::exchange(last_move_seen_, last_move_) != last_move_;
    const bool network_still = in_flight_ == 0 || now - last_move_ > stalled_network_cycles;
    if (running == 0 && (network_still || Chip::is_still())) {
        return halted == static_cast<int>(riscs_.size()) ? Ending::returned : Ending::hang;
    }

    if (returned) work_at_last_return_ = work;
    if (returned || moved || !network_still) {
        work_when_quiet_ = work;
        executed_when_quiet_ = executed;
        quiet_work_at_look_ = 0;
    }
    // Something has woken a RISC that has run since the last slice and sleeps now.
    const bool woken = std::exchange(executed_by_sleepers_, executed_by_sleepers) != executed_by_sleepers;
    if (!woken && all_spin(work - work_when_quiet_, running)) return Ending::hang;
    if (setup_.measure) return std::nullopt;

    if (work - work_at_last_return_ > work_before_no_exit &&
        work - work_at_exit_check_ > work_between_exit_checks) {
        work_at_exit_check_ = work;
        if (any_without_exit()) return Ending::no_exit;
    }
    return executed - executed_when_quiet_ > most_quiet_instructions(setup_)
               ? std::optional(Ending::no_progress)
               : std::nullopt;
}

/// Looking ahead is slow, so it comes at ever longer intervals.
bool Watchdog::all_spin(std::uint64_t quiet_work, int running) {
    if (quiet_work <= std::max(4 * quiet_work_at_look_, work_before_look * static_cast<unsigned>(running)))
        return false;
    quiet_work_at_look_ = quiet_work;
    return spin_for_ever(riscs_);
}

bool Watchdog::any_without_exit() const {
    return std::ranges::any_of(riscs_, [](const LaunchedRisc& risc) {
        const Risc::State state = risc.model->state();
        return (state == Risc::State::running || state == Risc::State::asleep) &&
               risc.model->hart()->endless_loop();
    });
}

}  // namespace stripesim
