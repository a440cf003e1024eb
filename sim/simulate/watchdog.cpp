#include "sim/simulate/watchdog.hpp"

#include <algorithm>

namespace stripesim {
namespace {

/// Work is in units of about one instruction, of which the host does a few hundred million a second.
constexpr std::uint64_t transfer_work = 1000;
constexpr std::uint64_t work_before_probe = 400'000;
/// A kernel that cannot return gets this long to show its other mistakes.
constexpr std::uint64_t work_before_no_exit = 20'000'000;
constexpr std::uint64_t work_between_exit_checks = 2'000'000;
/// Transfers that have not moved for this long never will: they are retrying a path that stays reserved.
constexpr Cycle stalled_network_cycles = 1'000'000;

}  // namespace

std::uint64_t most_quiet_work(const Program& program) {
    return std::max(10 * static_cast<std::uint64_t>(program.max_cycles), work_before_no_exit);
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
    int running = 0;
    int halted = 0;
    for (const Machine::Runner& runner : runners_) {
        const Risc::State state = runner.model->state();
        if (state == Risc::State::faulted) return Ending::fault;
        running += state == Risc::State::running ? 1 : 0;
        halted += state == Risc::State::halted ? 1 : 0;
        work += runner.model->work();
    }
    const bool returned = std::exchange(halted_, halted) != halted;
    const bool moved = std::exchange(last_move_seen_, last_move_) != last_move_;
    const bool network_still = in_flight_ == 0 || now - last_move_ > stalled_network_cycles;
    if (running == 0 && (network_still || !sc_core::sc_pending_activity())) {
        return halted == static_cast<int>(runners_.size()) ? Ending::returned : Ending::hang;
    }

    if (returned) work_at_last_return_ = work;
    if (returned || moved || !network_still) {
        work_when_quiet_ = work;
        quiet_work_at_probe_ = 0;
        end_probes();
    }
    if (all_spin(work - work_when_quiet_, running)) return Ending::hang;
    if (program_.measure) return std::nullopt;

    if (work - work_at_last_return_ > work_before_no_exit &&
        work - work_at_exit_check_ > work_between_exit_checks) {
        work_at_exit_check_ = work;
        if (any_without_exit()) return Ending::no_exit;
    }
    return work - work_when_quiet_ > most_quiet_work(program_) ? std::optional(Ending::no_progress)
                                                               : std::nullopt;
}

/// Probing is slow, so it comes at ever longer intervals.
bool Watchdog::all_spin(std::uint64_t quiet_work, int running) {
    if (!probing_) {
        if (quiet_work <=
            std::max(4 * quiet_work_at_probe_, work_before_probe * static_cast<unsigned>(running))) {
            return false;
        }
        quiet_work_at_probe_ = quiet_work;
        probing_ = true;
        for (const Machine::Runner& runner : runners_) runner.model->start_probe();
    }
    bool decided = true;
    for (const Machine::Runner& runner : runners_) {
        const LoopProbe& probe = *runner.model->probe();
        const bool awake = runner.model->state() == Risc::State::running;
        if (probe.verdict() == LoopProbe::Verdict::working || (!awake && probe.has_started())) {
            end_probes();
            return false;
        }
        if (awake && probe.verdict() == LoopProbe::Verdict::open) decided = false;
    }
    return decided;
}

void Watchdog::end_probes() {
    if (!std::exchange(probing_, false)) return;
    for (const Machine::Runner& runner : runners_) runner.model->end_probe();
}

bool Watchdog::any_without_exit() const {
    return std::ranges::any_of(runners_, [](const Machine::Runner& runner) {
        return runner.model->state() != Risc::State::halted && runner.model->hart().endless_loop();
    });
}

}  // namespace stripesim
