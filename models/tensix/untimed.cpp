// How the cores of an untimed tile run: in turns, each as far as it can, with no wait for the clock.

#include <algorithm>
#include <utility>

#include "models/clock/process.hpp"
#include "models/coprocessor/coprocessor.hpp"
#include "models/tensix/tensix.hpp"

namespace stripesim {
namespace {

/// A tile stays in the host's caches for this long, and then lets the others and the run's limits have a
/// look.
constexpr Cycle untimed_turn_cycles = 4096;
/// A core that polls L1 with a plain load is noticed after this.
constexpr Cycle unwatched_l1_cycles = 1024;

}  // namespace

void Tensix::follow_timing() {
    if (!turn_) run_on(*(turn_ = std::make_unique<sc_core::sc_event>()), [this] { take_turn(); });
    turn_->cancel();
    turn_is_due_ = false;
    if (bay_) coprocessor().set_timed(site_.timed);
    for (const auto& risc : riscs_) risc->follow_timing();
}

void Tensix::ask_for_turn() {
    if (!std::exchange(turn_is_due_, true)) turn_->notify(sc_core::SC_ZERO_TIME);
}

void Tensix::take_turn() {
    const Cycle now = site_.clock.now();
    const Cycle limit = std::min(now + untimed_turn_cycles, site_.horizon);
    const auto any_is = [this](Risc::State state) {
        return std::ranges::count(riscs_, state, &Risc::state) > 0;
    };
    turn_is_due_ = true;
    for (bool ran = true; std::exchange(ran, false) && !any_is(Risc::State::faulted);) {
        // A core may release another that is not built yet.
        for (std::size_t built = riscs_.size(), each = 0; each < built; ++each)
            ran |= riscs_[each]->run_untimed(now, limit);
    }
    turn_is_due_ = false;
    for (const auto& risc : riscs_) {
        if (risc->state() == Risc::State::running)
            site_.clock.wake_at(*turn_, std::max(risc->hart()->cycle(), now + 1));
    }
}

void Risc::follow_timing() {
    wake_.cancel();
    if (run_) run_->hart.time_fetches(site_.timed);
    if (state_ == State::running) go_on_at(run_->hart.cycle());
}

bool Risc::run_untimed(Cycle now, Cycle limit) {
    if (state_ != State::running || std::max(run_->hart.cycle(), now) >= limit || run_->signals_at > now)
        return false;
    run_->hart.wait_until(now);
    now_ = never;
    run_until(limit, run_->hart.cycle() + unwatched_l1_cycles);
    return true;
}

}  // namespace stripesim
