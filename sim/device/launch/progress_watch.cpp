#include "sim/device/launch/progress_watch.hpp"

#include <algorithm>
#include <utility>

#include "models/tensix/risc.hpp"

namespace stripesim {
namespace {

/// Looking ahead costs about a tenth of this for each RISC that is awake.
constexpr std::uint64_t least_work_between_looks = 1'000'000;
constexpr std::uint64_t work_of_a_transfer = 1000;
/// Transfers that have not moved for this long never will: they are retrying a path that stays reserved.
constexpr Cycle longest_network_stall = 1'000'000;

bool cannot_return(const KernelListener& listener) {
    return listener.in_kernel() && listener.risc().model->hart()->pc() >= listener.entry() &&
           listener.risc().model->hart()->endless_loop();
}

}  // namespace

void ProgressWatch::issued(const Transfer& transfer) {
    ++in_flight_;
    ++transfers_;
    last_move_ = transfer.issued;
}

void ProgressWatch::completed(const Transfer& /*transfer*/, Cycle now) {
    --in_flight_;
    last_move_ = now;
}

bool ProgressWatch::network_is_still(Cycle now) const {
    return in_flight_ <= 0 || now - last_move_ > longest_network_stall;
}

std::optional<Ending> ProgressWatch::inspect(Cycle now) {
    std::uint64_t work = transfers_ * work_of_a_transfer;
    std::uint64_t signs_of_life = transfers_;
    std::uint64_t running = 0;
    for (const KernelListener& listener : listeners_) {
        const Risc& risc = *listener.risc().model;
        if (risc.state() == Risc::State::faulted) return Ending::fault;
        work += risc.work();
        if (risc.state() == Risc::State::running) {
            ++running;
        } else {
            signs_of_life += risc.executed();
        }
    }
    if (now - begin_ > most_cycles) return Ending::cycle_limit;
    const bool stalled = in_flight_ > 0 && network_is_still(now);
    if (work < work_at_look_ || work_at_look_ == 0) work_at_look_ = work;
    if (!stalled && work - work_at_look_ <= least_work_between_looks * std::max<std::uint64_t>(running, 1))
        return std::nullopt;

    work_at_look_ = work;
    const bool quiet = std::exchange(signs_of_life_, signs_of_life) == signs_of_life;
    if (quiet && network_is_still(now) && all_spin()) return Ending::hang;
    return std::ranges::any_of(listeners_, cannot_return) ? std::optional(Ending::no_exit) : std::nullopt;
}

bool ProgressWatch::all_spin() const {
    std::vector<LaunchedRisc> started;
    for (const KernelListener& listener : listeners_) {
        if (listener.risc().model->state() != Risc::State::in_reset) started.push_back(listener.risc());
    }
    return spin_for_ever(started);
}

}  // namespace stripesim
