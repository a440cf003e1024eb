#include "sim/observe/risc_recorder.hpp"

#include <algorithm>

#include "models/chip/host.hpp"
#include "models/memory/tile_memory.hpp"
#include "models/niu/registers.hpp"
#include "models/tensix/risc.hpp"
#include "sim/observe/findings/load_limits.hpp"

namespace stripesim {
namespace {

Activity activity_in(const Wait& wait) {
    if (wait.marker == abi::Marker::semaphore_wait_begin) return Activity::semaphore;
    if (wait.marker != abi::Marker::barrier_begin) return Activity::circular_buffer;
    switch (static_cast<abi::Barrier>(wait.operands[0])) {
        case abi::Barrier::reads:
        case abi::Barrier::reads_with_id: return Activity::read_barrier;
        case abi::Barrier::writes_flushed:
        case abi::Barrier::posted_writes_flushed:
        case abi::Barrier::writes_flushed_with_id: return Activity::write_flush;
        default: return Activity::write_barrier;
    }
}

/// For a loop that is not one of the API's waits.
Activity activity_polling(std::uint32_t address) {
    if (address >= TileMemory::overlay_base) return Activity::circular_buffer;
    return address >= niu::base_address ? Activity::niu : Activity::semaphore;
}

static_assert(abi::local_ram_base == local_ram_address);
static_assert(static_cast<std::uint32_t>(abi::Marker::halt) == marker_code::halt &&
              static_cast<std::uint32_t>(abi::Marker::sync) == marker_code::sync &&
              static_cast<std::uint32_t>(abi::Marker::idle) == marker_code::idle &&
              static_cast<std::uint32_t>(abi::Marker::kernel_entry) == marker_code::first_observed);

}  // namespace

RiscRecorder::RiscRecorder(const LaunchedRisc& risc, Host& host, RunRecords& recording)
    : risc_(risc),
      recording_(recording),
      debug_log_(risc, host, recording, result_),
      ledger_(recording.most_spans) {
    const Segment& code = risc.binary->code();
    watch.code = {code.address, static_cast<std::uint32_t>(code.bytes.size())};
    watch.stack_limit = local_ram_address + bytes_below_stack(risc, host.chip().spec().tensix);
    owns_tile = false;
}

const Hart& RiscRecorder::hart() const { return *risc_.model->hart(); }

std::optional<Access> RiscRecorder::sleeping_load() const {
    if (risc_.model->polled().empty()) return std::nullopt;
    return risc_.model->polled().front().access;
}

RiscStatus RiscRecorder::status(bool hung) const {
    const auto spin = hung || sleeping_load() ? risc_.model->spin() : std::nullopt;
    const std::optional<Access> poll = spin ? spin->polled : std::nullopt;
    RiscStatus status;
    status.site = {&risc_, poll ? poll->pc : hart().pc(), hart().cycle()};
    status.returned = risc_.model->state() == Risc::State::halted;
    status.blocked = spin.has_value();
    status.endless_loop = hart().endless_loop();
    status.waypoint = debug_log_.waypoint();
    status.wait = wait_;
    if (wait_) status.site = {&risc_, wait_->pc, wait_->since};
    if (poll) status.polled = poll->address;
    return status;
}

bool RiscRecorder::marker(const MarkerCall& marker) {
    using enum abi::Marker;
    const auto kind = static_cast<abi::Marker>(marker.code);
    if (kind >= zone_begin) {
        if (kind < print || recording_.notes_left >= 0)
            debug_log_.observe(kind, marker.operands, marker.pc, marker.cycle);
        return kind != waypoint && kind != abi::Marker::assert_failed;
    }
    switch (kind) {
        case kernel_entry:
            entered_ = marker.cycle;
            instructions_before_ = hart().instructions();
            ledger_.begin(hart().profile());
            break;
        case kernel_return:
            returned_ = marker.cycle;
            kernel_returned(marker.pc, marker.cycle);
            break;
        case cb_reserve_begin:
        case cb_wait_begin:
        case barrier_begin:
        case semaphore_wait_begin:
            wait_ = {
                kind, marker.pc, marker.cycle, {marker.operand(0), marker.operand(1), marker.operand(2)}};
            last_wait_edge_ = marker.cycle;
            break;
        case wait_end:
            if (wait_) last_wait_edge_ = marker.cycle;
            wait_.reset();
            break;
        default: break;
    }
    for (KernelObserver* observer : recording_.observers) {
        observer->marker({&risc_, marker.pc, marker.cycle}, kind, marker);
    }
    return false;
}

void RiscRecorder::waited(const Access& poll, Cycle end) {
    // A loop around a call that did not have to wait looks like a poll too.
    if (poll.cycle < last_wait_edge_) return;
    if (wait_) {
        ledger_.add_wait(wait_->pc, activity_in(*wait_), wait_->since, end);
    } else {
        ledger_.add_wait(poll.pc, activity_polling(poll.address), poll.cycle, end);
    }
}

RiscResult RiscRecorder::finish(Cycle stop) {
    debug_log_.finish();
    result_.core = risc_.core;
    result_.tile = risc_.tile;
    result_.processor = risc_.processor;
    result_.kernel = risc_.kernel;
    result_.noc = risc_.noc;
    result_.source = risc_.source;
    result_.bank = risc_.bank;
    result_.ports = risc_.ports;
    result_.end = std::min(returned_, stop);
    result_.start = std::min(entered_, result_.end);
    result_.returned = returned_ <= stop;
    result_.instructions = hart().instructions() - instructions_before_;
    if (const auto poll = sleeping_load()) waited(*poll, result_.end);
    if (entered_ < result_.end)
        ledger_.close({&risc_, hart().pc(), hart().cycle()}, hart().profile(), result_);
    std::ranges::stable_sort(result_.zone_spans, {}, &ZoneSpan::start);
    return std::move(result_);
}

}  // namespace stripesim
