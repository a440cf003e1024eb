// How a core meets its tile's coprocessor.
#include <algorithm>
#include <bit>

#include "models/coprocessor/coprocessor.hpp"
#include "models/tensix/risc.hpp"
#include "models/tensix/tensix.hpp"

namespace stripesim {

using coprocessor::Coprocessor;

bool Risc::may_push() const {
    return observer_->owns_tile && processor_ != Processor::ncrisc && site_.spec.coprocessor.exists();
}

/// The queues keep their own time, so a push need not wait for the clock.
bool Risc::push(const Access& access, std::uint32_t word) {
    if (!may_push()) return fail(CoreFault{CoreFault::Cause::illegal_instruction, std::rotl(word, 2)});
    if (run_->detector.active()) {
        run_->detector.reset();
        update_horizon();
    }
    // Untimed, the coprocessor acts at once, and observers must have heard what came before.
    if (!site_.timed) flush_log();
    const bool from_brisc = processor_ == Processor::brisc;
    const std::uint32_t thread = from_brisc ? (access.address - push_address) >> 16 : thread_of(processor_);
    return wait_for_coprocessor(
        access, tile_.coprocessor().push(
                    thread, {word, run_->hart.users_pc(access.pc), access.cycle, from_brisc, access.cycle}));
}

bool Risc::wait_for_coprocessor(const Access& access, Cycle admitted) {
    if (state_ != State::running) return false;
    if (admitted == never) {
        run_->stalled_on = access;
        state_ = State::stalled;
        return false;
    }
    if (admitted > access.cycle) {
        observer_->waited(access, admitted);
        run_->hart.wait_until(admitted);
    }
    return true;
}

void Risc::resume() {
    if (state_ == State::stalled) go_on_at(std::max(site_.clock.now() + 1, run_->hart.cycle()));
}

bool Risc::load_when_admitted(const Access& access, std::uint32_t& value) {
    run_->detector.reset();
    update_horizon();
    if (coprocessor::address::mailboxes.holds(access.address) && !reach(access.cycle)) return false;
    Coprocessor& unit = tile_.coprocessor();
    if (!wait_for_coprocessor(access, unit.admits(access, false))) return false;
    Access admitted = access;
    admitted.cycle = run_->hart.cycle();
    value = access.part_of(unit.take(admitted));
    return true;
}

bool Risc::store_to_coprocessor(const Access& access, std::uint32_t value) {
    if (!observer_->owns_tile) return fail_at(access, true);
    if (coprocessor::address::push.holds(access.address)) {
        const bool has_window = processor_ == Processor::brisc || access.address >> 16 == push_address >> 16;
        return may_push() && has_window && access.size == 4 ? push(access, value) : fail_at(access, true);
    }
    Coprocessor& unit = tile_.coprocessor();
    const StoreKind kind = unit.store_kind(access, value);
    if (kind == StoreKind::unmodelled) return fail_at(access, true);
    if ((kind == StoreKind::shared || run_->store_waits) && !reach_for_store(access.cycle)) return false;
    if (Coprocessor::may_stall(access, true) && !wait_for_coprocessor(access, unit.admits(access, true)))
        return false;
    if (!site_.timed) flush_log();
    Access admitted = access;
    admitted.cycle = run_->hart.cycle();
    unit.store(admitted, value);
    return state_ == State::running;
}

std::optional<coprocessor::ThreadWait> Risc::thread_wait() const {
    if (!is_trisc(processor_) || !site_.spec.coprocessor.exists()) return std::nullopt;
    return tile_.coprocessor().wait_of(thread_of(processor_));
}

}  // namespace stripesim
