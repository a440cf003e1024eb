#include "models/tensix/risc.hpp"

#include <algorithm>
#include <utility>

#include "models/tensix/tensix.hpp"
#include "models/tensix/wall_clock.hpp"

namespace stripesim {
namespace {

/// How far ahead of the clock plain L1 accesses may be. Only kernels that race can tell: whatever orders two
/// accesses (a barrier, a circular buffer, a semaphore) is timed.
constexpr Cycle l1_lead = 256;
/// The same while nothing else on the chip has anything to do. It bounds the time spent in an unnoticed poll.
constexpr Cycle lone_l1_lead = 4096;
/// A core that only computes yields this often, so that the run's limits get checked.
constexpr Cycle slice_cycles = 32768;

/// Working out how long a busy-wait will last costs as much as running some turns of it.
constexpr int clock_reads_before_skip = 32;
constexpr int clock_reads_after_refusal = 1024;

constexpr std::uint64_t activation_work = 40;
constexpr std::uint64_t bus_work = 6;
/// A print, or anything else that the observer records each time.
constexpr std::uint64_t record_work = 200;

/// The next cycle at which any other process may run.
Cycle next_activity(const Clock& clock) {
    return clock.cycle_at(sc_core::sc_time_stamp() + sc_core::sc_time_to_pending_activity());
}

}  // namespace

Risc::Risc(const sc_core::sc_module_name& name, Tensix& tile, const RiscSetup& setup)
    : sc_module(name),
      tile_(tile),
      clock_(tile.clock()),
      setup_(setup),
      hart_(tile.core_spec(), setup.hart, *this) {
    SC_METHOD(run);
    sensitive << wake_;
}

void Risc::run() {
    now_ = clock_.now();
    overhead_ += activation_work;
    l1_horizon_ = now_ + l1_lead;
    update_horizon();
    const auto [address, size] = tile_.polled_l1();
    hart_.set_watched_l1(address, size);

    const Cycle limit = std::min(now_ + slice_cycles, setup_.last_cycle);
    if (hart_.cycle() >= limit) store_waits_ = false;
    while (hart_.cycle() < limit && advance(limit)) flush_log();
    flush_log();
    if (state_ != State::running) return;
    if (store_waits_) return clock_.wake_at(wake_, hart_.cycle(), phase::shared_store);
    clock_.wake_at(wake_, std::max(hart_.cycle(), now_ + 1));
}

bool Risc::advance(Cycle limit) {
    if (!probe_ || probe_->verdict() != LoopProbe::Verdict::open) return hart_.run(limit);
    const LoopProbe::Step step = LoopProbe::next_step(hart_);
    if (!hart_.run_one()) return false;
    probe_->observe(step, hart_);
    return true;
}

/// Whether the chip is as it will be at `cycle`. That needs no wait if nothing else happens until then.
bool Risc::reach(Cycle cycle) { return cycle <= now_ || (!setup_.stepwise && cycle < next_activity(clock_)); }

/// A store that another core may be polling takes effect after that cycle's loads, as a delivery does.
bool Risc::reach_for_store(Cycle cycle) {
    const bool waited = std::exchange(store_waits_, false);
    store_waits_ = !waited && (cycle == now_ || !reach(cycle));
    return !store_waits_;
}

bool Risc::reach_l1(const Access& access) {
    if (access.cycle < l1_horizon_) return true;
    l1_horizon_ = std::min(next_activity(clock_), now_ + lone_l1_lead);
    return access.cycle < l1_horizon_;
}

void Risc::update_horizon() { hart_.set_l1_horizon(detector_.active() || retrying_load_ ? 0 : l1_horizon_); }

bool Risc::load(const Access& access, std::uint32_t& value) {
    overhead_ += bus_work;
    if (const auto time = read_wall_clock(access)) {
        value = *time;
        detector_.reset();
        update_horizon();
        if (probe_) probe_->notice_clock_read();
        return !skips_clock_wait(access);
    }
    const bool in_l1 = tile_.is_l1(access.address);
    const bool first_try = !std::exchange(retrying_load_, true);
    if (first_try && falls_asleep(access)) return false;
    if (!(in_l1 && !access.timed ? reach_l1(access) : reach(access.cycle))) return false;
    const auto found = tile_.read(access);
    if (!found) return fail(CoreFault{CoreFault::Cause::bad_load, access.address});
    retrying_load_ = false;
    value = *found;
    if (in_l1) log(access, false);

    // A plain load comes here when it has met the horizon. It may be a poll if nothing was stored on the way.
    const bool idle =
        !first_try && std::exchange(side_effects_at_horizon_, hart_.side_effects()) == hart_.side_effects();
    if (detector_.active() || access.timed || !in_l1 || idle) detector_.record(access, value, hart_);
    update_horizon();
    return true;
}

bool Risc::skips_clock_wait(const Access& access) {
    if (!access.timed || setup_.stepwise || access.address != wall_clock_low) return false;
    if (std::exchange(clock_reader_, access.pc) != access.pc) clock_reads_ = 0;
    if (++clock_reads_ < clock_reads_before_skip) return false;
    const Skip skip = skippable_clock_wait(hart_, setup_.last_cycle);
    clock_reads_ = skip.cycles > 0 ? 0 : -clock_reads_after_refusal;
    hart_.skip(skip.cycles, skip.instructions);
    skipped_instructions_ += skip.instructions;
    return skip.cycles > 0;
}

bool Risc::falls_asleep(const Access& access) {
    const PollDetector::Verdict verdict = detector_.arrive(access, hart_);
    if (verdict == PollDetector::Verdict::none) return false;
    setup_.observer->waited(detector_.loads().front().access, access.cycle);
    const auto unchanged = [this](const PollDetector::Load& load) {
        return tile_.read(load.access) == load.value;
    };
    if (verdict != PollDetector::Verdict::repeating || setup_.stepwise) return false;
    if (!std::ranges::all_of(detector_.loads(), unchanged)) return false;
    state_ = State::asleep;
    return true;
}

std::span<const PollDetector::Load> Risc::polled() const {
    return state_ == State::asleep ? detector_.loads() : std::span<const PollDetector::Load>{};
}

void Risc::notice_change(std::uint32_t address, std::uint32_t size, Cycle cycle) {
    const auto loads = polled();
    const auto changed = std::ranges::find_if(loads, [&](const PollDetector::Load& load) {
        const Access& access = load.access;
        return access.address < address + size && address < access.address + access.size &&
               tile_.read(access) != load.value;
    });
    if (changed == loads.end()) return;

    // Skips to the first turn whose load comes after the change, so the loop keeps its phase.
    Access poll = loads.front().access;
    const Cycle period = hart_.cycle() - poll.cycle;
    const Cycle turns = std::max<Cycle>(0, cycle - changed->access.cycle) / period;
    const std::uint64_t turn_instructions = hart_.instructions() - detector_.instructions_before_turn();
    const std::uint64_t instructions = static_cast<std::uint64_t>(turns) * turn_instructions;
    poll.cycle = hart_.cycle();
    hart_.skip(turns * period, instructions);
    skipped_instructions_ += instructions;
    if (turns > 0) setup_.observer->waited(poll, hart_.cycle());
    state_ = State::running;
    clock_.wake_at(wake_, hart_.cycle());
}

bool Risc::store(const Access& access, std::uint32_t value) {
    overhead_ += bus_work;
    detector_.reset();
    update_horizon();
    if (Tensix::is_niu(access.address)) return store_to_niu(access, value);
    const bool in_l1 = tile_.is_l1(access.address);
    const bool timed = !in_l1 || access.timed || tile_.is_polled(access);
    if (!(timed || store_waits_ ? reach_for_store(access.cycle) : reach_l1(access))) return false;
    if (!tile_.write(access, value)) return fail(CoreFault{CoreFault::Cause::bad_store, access.address});
    if (in_l1) log(access, true);
    // The store may have woken a neighbour, so this core is no longer sure to be alone.
    if (timed) l1_horizon_ = std::min(l1_horizon_, access.cycle + l1_lead);
    update_horizon();
    return true;
}

bool Risc::store_to_niu(const Access& access, std::uint32_t value) {
    if (access.size != 4) return fail(CoreFault{CoreFault::Cause::bad_store, access.address});
    NiuRegisters& niu = tile_.niu_at(access.address);
    const std::uint32_t offset = Tensix::niu_offset(access.address);
    if (niu.store_is_timed(offset)) {
        if (access.cycle > now_) return false;
        flush_log();
        forget_repeats();
    }
    if (setup_.hart.log != nullptr) setup_.observer->storing_to_niu(access);
    const auto refusal = niu.store(offset, value, {setup_.processor, access.pc});
    return !refusal || fail(*refusal);
}

bool Risc::marker(const MarkerCall& marker) {
    overhead_ += bus_work;
    if (marker.code == marker_code::sync) return reach(marker.cycle);
    if (marker.code == marker_code::halt) {
        if (marker.cycle <= now_) state_ = State::halted;
        return false;
    }
    if (marker.code < marker_code::first_observed) return true;
    flush_log();
    forget_repeats();
    if (setup_.observer->marker(marker)) {
        overhead_ += record_work;
        detector_.reset();
        update_horizon();
    }
    return true;
}

void Risc::misaligned(const Access& access, bool store) { setup_.observer->misaligned(access, store); }

void Risc::fault(const CoreFault& fault) { fail(fault); }

/// The core first waits for the clock and meets the fault again, so that the earliest one ends the run.
bool Risc::fail(const RiscFault& fault) {
    if (hart_.cycle() > now_) return false;
    fault_ = fault;
    state_ = State::faulted;
    sc_core::sc_pause();
    return false;
}

void Risc::log(const Access& access, bool store) {
    if (setup_.hart.log != nullptr)
        setup_.hart.log->add(access.pc, access.address, access.size, store, access.cycle,
                             access.address_origin);
}

void Risc::flush_log() {
    AccessLog* log = setup_.hart.log;
    if (log == nullptr || log->empty()) return;
    const bool synchronised = setup_.observer->accessed(log->entries());
    log->clear();
    tile_.forget_repeats(synchronised ? nullptr : this);
}

void Risc::forget_repeats() {
    if (setup_.hart.log != nullptr) setup_.hart.log->forget_repeats();
}

}  // namespace stripesim
