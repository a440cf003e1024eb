#include "models/tensix/risc.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "models/clock/process.hpp"
#include "models/coprocessor/coprocessor.hpp"
#include "models/niu/registers.hpp"
#include "models/tensix/tensix.hpp"

namespace stripesim {
namespace {

/// How far ahead of the clock plain L1 accesses may be. Only kernels that race can tell: whatever orders two
/// accesses (a barrier, a circular buffer, a semaphore) is timed.
constexpr Cycle l1_lead = 256;
/// The same while nothing else on the chip has anything to do. It bounds the time spent in an unnoticed poll.
constexpr Cycle lone_l1_lead = 4096;
/// A core that only computes yields this often, so that the run's limits get checked.
constexpr Cycle slice_cycles = 32768;

constexpr std::uint64_t activation_work = 40;
constexpr std::uint64_t bus_work = 6;

RiscObserver& no_observer() {
    static RiscObserver deaf;
    return deaf;
}

}  // namespace

Risc::Risc(Tensix& tile, Processor processor)
    : tile_(tile),
      site_(tile.site()),
      processor_(processor),
      local_ram_(site_.spec.local_ram_bytes),
      observer_(&no_observer()) {
    run_on(wake_, [this] { run(); });
}

void Risc::set_observer(RiscObserver* observer) {
    observer_ = observer != nullptr ? observer : &no_observer();
    log_ = observer_->watch.log;
    if (!run_) return;
    run_->hart.set_watch(observer_->watch);
    if (observer != nullptr) run_->hart.clear_profile();
}

void Risc::hold() {
    state_ = State::in_reset;
    wake_.cancel();
}

void Risc::release(std::uint32_t pc, Cycle cycle) {
    run_.reset();
    HartSetup setup{pc, cycle, tile_.l1(), local_ram_, processor_};
    if (processor_ == Processor::ncrisc)
        setup.instruction_ram = {coprocessor::address::instruction_ram,
                                 site_.spec.coprocessor.instruction_ram_bytes};
    setup.l1_use = &tile_.l1_use();
    run_ =
        std::make_unique<Run>(Run{Hart(site_.core.of(static_cast<std::size_t>(processor_)), setup, *this)});
    observer_->left_reset(pc);
    run_->hart.set_watch(observer_->watch);
    run_->hart.time_fetches(site_.timed);
    go_on_at(cycle);
}

void Risc::go_on_at(Cycle cycle) {
    state_ = State::running;
    site_.timed ? site_.clock.wake_at(wake_, cycle) : tile_.ask_for_turn();
}

std::uint64_t Risc::executed() const {
    return state_ == State::in_reset ? 0 : run_->hart.instructions() - run_->skipped_instructions;
}

std::uint64_t Risc::work() const { return state_ == State::in_reset ? 0 : executed() + run_->overhead; }

std::shared_ptr<const Code> Risc::fetch(std::uint32_t pc) {
    auto code = tile_.fetch(pc);
    if (run_) run_->hart.set_guarded_l1(tile_.polled_l1(), tile_.fetched());
    return code;
}

std::span<const std::uint8_t> Risc::code_from(std::uint32_t pc) const {
    return tile_.code_memory(pc).from(pc);
}

std::optional<std::uint32_t> Risc::peek(std::uint32_t address) const {
    const bool is_local = address >= local_ram_address;
    const std::span<const std::uint8_t> memory =
        is_local ? std::span<const std::uint8_t>(local_ram_) : tile_.l1();
    const std::size_t offset = (address & ~3U) - (is_local ? local_ram_address : 0);
    if (offset >= memory.size()) return std::nullopt;
    std::uint32_t word = 0;
    std::memcpy(&word, &memory[offset], sizeof word);
    return word;
}

void Risc::jumped(const FarJump& jump) {
    flush_log();
    observer_->jumped(jump);
    update_horizon();
}

void Risc::drop_code(AddressRange range, Cycle cycle) {
    if (!run_ || !run_->hart.drop_code(range)) return;
    if (state_ == State::asleep) wake(run_->detector.loads().front().access.cycle, cycle);
    run_->detector.reset();
}

void Risc::run() {
    if (state_ != State::running) return;
    now_ = site_.clock.now();
    run_until(std::min(now_ + slice_cycles, site_.horizon), now_ + l1_lead);
    if (state_ != State::running) return;
    if (run_->store_waits) return site_.clock.wake_at(wake_, run_->hart.cycle(), phase::shared_store);
    site_.clock.wake_at(wake_, std::max(run_->hart.cycle(), now_ + 1));
}

void Risc::run_until(Cycle limit, Cycle l1_horizon) {
    run_->overhead += activation_work;
    l1_horizon_ = l1_horizon;
    update_horizon();
    run_->hart.set_guarded_l1(tile_.polled_l1(), tile_.fetched());
    if (run_->hart.cycle() >= limit) run_->store_waits = false;
    while (run_->hart.cycle() < limit && run_->hart.run(limit)) flush_log();
    flush_log();
}

/// Whether the chip is as it will be at `cycle`. That needs no wait if nothing else happens until then.
bool Risc::reach(Cycle cycle) const {
    return cycle <= now_ || (!site_.stepwise && cycle < site_.horizon && cycle < site_.clock.next_activity());
}

/// A store that another core may be polling takes effect after that cycle's loads, as a delivery does.
bool Risc::reach_for_store(Cycle cycle) {
    const bool waited = std::exchange(run_->store_waits, false);
    run_->store_waits = !waited && (cycle == now_ || !reach(cycle));
    return !run_->store_waits;
}

bool Risc::reach_l1(const Access& access) {
    if (access.cycle < l1_horizon_) return true;
    if (site_.timed) l1_horizon_ = std::min(site_.clock.next_activity(), now_ + lone_l1_lead);
    return access.cycle < l1_horizon_;
}

void Risc::update_horizon() {
    run_->hart.set_l1_horizon(
        run_->detector.active() || run_->retrying_load || observer_->hears_loads ? 0 : l1_horizon_);
}

bool Risc::load(const Access& access, std::uint32_t& value) {
    run_->overhead += bus_work;
    // The time is known ahead, so reading it needs no wait.
    if (WallClock::registers.holds(access.address)) {
        value = tile_.read(access).value();
        tile_.l1_use().steering.read_clock(access.pc);
        const SpinDetector::Skip skip = run_->detector.read_clock(access, run_->hart, tile_);
        update_horizon();
        if (skip.cycles == 0) return true;
        run_->hart.skip(skip.cycles, skip.instructions);
        run_->skipped_instructions += skip.instructions;
        return false;
    }
    const bool in_l1 = tile_.is_l1(access.address);
    if (!in_l1 && tile_.is_coprocessors(access.address)) {
        if (!observer_->owns_tile) return fail_at(access, false);
        if (coprocessor::Coprocessor::may_stall(access, false)) return load_when_admitted(access, value);
    }
    const bool first_try = !std::exchange(run_->retrying_load, true);
    if (first_try && falls_asleep(access)) return false;
    if (!(in_l1 && !access.timed ? reach_l1(access) : reach(access.cycle))) return false;
    const auto found = tile_.read(access);
    if (!found) return fail_at(access, false);
    run_->retrying_load = false;
    value = *found;
    if (!report_look(access, value) && in_l1) log(access, false);
    if (observer_->hears_loads) observer_->loaded(access, value);

    // A plain load comes here when it has met the horizon. It may be a poll if nothing was stored on the way.
    const bool idle = !first_try && std::exchange(run_->side_effects_at_horizon, run_->hart.side_effects()) ==
                                        run_->hart.side_effects();
    if (run_->detector.active() || access.timed || !in_l1 || idle)
        run_->detector.record(access, value, run_->hart);
    update_horizon();
    return true;
}

bool Risc::report_look(const Access& access, std::uint32_t value) {
    const bool is_counter = access.address - TileMemory::overlay_base < TileMemory::overlay_bytes ||
                            (niu::is_register(access.address) &&
                             access.address % niu::noc_stride - niu::first_counter < 4 * niu::counter_count);
    if (!observer_->hears_signals || !(is_counter || (access.timed && tile_.is_l1(access.address))))
        return false;
    flush_log();
    forget_repeats();
    return observer_->looked(access, value);
}

bool Risc::falls_asleep(const Access& access) {
    const SpinDetector::Verdict verdict = run_->detector.arrive(access, run_->hart);
    if (verdict == SpinDetector::Verdict::none) return false;
    observer_->waited(run_->detector.loads().front().access, access.cycle);
    const auto unchanged = [&](const SpinDetector::Load& load) { return still_finds(load, access.cycle); };
    if (verdict != SpinDetector::Verdict::repeating || site_.stepwise) return false;
    if (!std::ranges::all_of(run_->detector.loads(), unchanged)) return false;
    state_ = State::asleep;
    return true;
}

bool Risc::still_finds(SpinDetector::Load load, Cycle cycle) const {
    load.access.cycle = std::max(load.access.cycle, cycle);
    return tile_.read(load.access) == load.value;
}

std::span<const SpinDetector::Load> Risc::polled() const {
    return state_ == State::asleep ? run_->detector.loads() : std::span<const SpinDetector::Load>{};
}

std::optional<SpinDetector::Spin> Risc::spin() const {
    if (tile_.coprocessor_is_busy()) return std::nullopt;
    if (state_ == State::stalled) return SpinDetector::Spin{run_->stalled_on, {}, {}};
    if (state_ == State::running) return SpinDetector::foresee(run_->hart, tile_);
    if (state_ != State::asleep) return std::nullopt;
    SpinDetector::Spin spin{polled().front().access, {}, {}};
    for (const SpinDetector::Load& load : polled()) spin.loaded.insert(load.access.address & ~3U);
    return spin;
}

void Risc::notice_change(AddressRange range, Cycle cycle) {
    const auto loads = polled();
    const auto changed = std::ranges::find_if(loads, [&](const SpinDetector::Load& load) {
        return range.overlaps({load.access.address, load.access.size}) && !still_finds(load, cycle + 1);
    });
    if (changed != loads.end()) wake(changed->access.cycle, cycle);
}

/// Skips to the first turn in which the load that was last made at `looked` comes after `cycle`, so that the
/// loop keeps its phase.
void Risc::wake(Cycle looked, Cycle cycle) {
    Access poll = run_->detector.loads().front().access;
    const Cycle period = run_->hart.cycle() - poll.cycle;
    const Cycle turns = std::max<Cycle>(0, cycle - looked) / period;
    const std::uint64_t turn_instructions =
        run_->hart.instructions() - run_->detector.instructions_before_turn();
    const std::uint64_t instructions = static_cast<std::uint64_t>(turns) * turn_instructions;
    poll.cycle = run_->hart.cycle();
    run_->hart.skip(turns * period, instructions);
    run_->skipped_instructions += instructions;
    if (turns > 0) observer_->waited(poll, run_->hart.cycle());
    go_on_at(run_->hart.cycle());
}

bool Risc::store(const Access& access, std::uint32_t value) {
    run_->overhead += bus_work;
    run_->detector.reset();
    update_horizon();
    if (!tile_.is_l1(access.address + access.size - 1)) return store_to_register(access, value);

    const bool timed = access.timed || tile_.is_polled(access);
    if (!(timed || run_->store_waits ? reach_for_store(access.cycle) : reach_l1(access))) return false;
    tile_.write_l1(access, value);
    log(access, true);
    // The store may have woken a neighbour, so this core is no longer sure to be alone.
    if (timed) l1_horizon_ = std::min(l1_horizon_, access.cycle + l1_lead);
    update_horizon();
    return true;
}

bool Risc::store_to_register(const Access& access, std::uint32_t value) {
    if (tile_.is_coprocessors(access.address)) return store_to_coprocessor(access, value);
    const Tensix::Mapping* mapping = tile_.mapping_at(access.address);
    const bool forbidden = access.address / 4 == tile_register::soft_reset / 4 && !observer_->owns_tile;
    if (mapping == nullptr || forbidden) return fail_at(access, true);
    const StoreKind kind =
        mapping->device->store_kind((access.address & ~3U) - mapping->range.address, value);
    if (kind == StoreKind::unmodelled || (kind != StoreKind::shared && access.size != 4))
        return fail_at(access, true);
    if (kind == StoreKind::shared && site_.timed) {
        if (!reach_for_store(access.cycle)) return false;
        l1_horizon_ = std::min(l1_horizon_, access.cycle + l1_lead);
        update_horizon();
    }
    if (kind == StoreKind::command && access.cycle > now_) return false;
    // Many kernels count on a signal's coming later than what its receiver does at once.
    if (kind == StoreKind::signal && access.cycle > site_.clock.now()) {
        run_->signals_at = access.cycle;
        return false;
    }
    if (kind != StoreKind::early) {
        flush_log();
        forget_repeats();
    }
    if (observer_->hears_signals) observer_->storing_to_register(access, value);
    if (const auto refusal =
            tile_.write_register(*mapping, access, value, {processor_, run_->hart.users_pc(access.pc)}))
        return fail(*refusal);
    // It may have put itself in reset.
    return state_ == State::running;
}

bool Risc::marker(const MarkerCall& marker) {
    run_->overhead += bus_work;
    if (marker.code == marker_code::sync) return reach(marker.cycle);
    if (marker.code == marker_code::halt) {
        if (marker.cycle <= now_) state_ = State::halted;
        return false;
    }
    if (marker.code < marker_code::first_observed) return true;
    flush_log();
    forget_repeats();
    if (observer_->marker(marker)) {
        run_->detector.reset();
        update_horizon();
    }
    return true;
}

void Risc::misaligned(const Access& access, bool store) { observer_->misaligned(access, store); }

void Risc::fault(const CoreFault& fault) { fail(fault); }

/// The core first waits for the clock and meets the fault again, so that the earliest one ends the run.
bool Risc::fail(const RiscFault& fault) {
    if (run_->hart.cycle() > now_) return false;
    stop(fault);
    return false;
}

void Risc::stop(const RiscFault& fault) {
    fault_ = fault;
    state_ = State::faulted;
    sc_core::sc_pause();
}

bool Risc::fail_at(const Access& access, bool store) {
    return fail(CoreFault{store ? CoreFault::Cause::bad_store : CoreFault::Cause::bad_load, access.address});
}

void Risc::log(const Access& access, bool store) {
    if (log_ != nullptr)
        log_->add(run_->hart.users_pc(access.pc), access.address, access.size, store, access.cycle,
                  access.address_origin);
}

void Risc::flush_log() {
    if (log_ == nullptr || log_->empty()) return;
    const bool synchronised = observer_->accessed(log_->entries());
    log_->clear();
    tile_.forget_repeats(synchronised ? nullptr : this);
}

void Risc::forget_repeats() {
    if (log_ != nullptr) log_->forget_repeats();
}

}  // namespace stripesim
