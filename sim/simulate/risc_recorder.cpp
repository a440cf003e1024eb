#include "sim/simulate/risc_recorder.hpp"

#include <algorithm>

#include "models/memory/tile_memory.hpp"
#include "models/niu/registers.hpp"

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

}  // namespace

RiscRecorder::RiscRecorder(const LaunchedRisc& risc, RiscMemory memory, Recording& recording)
    : risc_(risc),
      recording_(recording),
      debug_log_(*risc.binary, memory, *this),
      ledger_(recording.most_spans) {}

bool RiscRecorder::marker(const MarkerCall& marker) {
    using enum abi::Marker;
    const auto kind = static_cast<abi::Marker>(marker.code);
    if (kind >= zone_begin) {
        debug_log_.observe(kind, marker.operands, marker.pc, marker.cycle);
        return kind != waypoint && kind != abi::Marker::assert_failed;
    }
    switch (kind) {
        case kernel_entry:
            entered_ = marker.cycle;
            instructions_before_ = hart_->instructions();
            ledger_.begin(hart_->profile());
            break;
        case kernel_return: returned_ = marker.cycle; break;
        case cb_reserve_begin:
        case cb_wait_begin:
        case barrier_begin:
        case semaphore_wait_begin:
            wait_ = {
                kind, marker.pc, marker.cycle, {marker.operand(0), marker.operand(1), marker.operand(2)}};
            last_wait_edge_ = marker.cycle;
            break;
        case cb_reserve_end:
        case cb_wait_end:
        case barrier_end:
        case semaphore_wait_end:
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

void RiscRecorder::misaligned(const Access& access, bool store) {
    for (KernelObserver* observer : recording_.observers) {
        observer->misaligned({&risc_, access.pc, access.cycle}, access, store);
    }
}

void RiscRecorder::storing_to_niu(const Access& access) {
    for (KernelObserver* observer : recording_.observers) observer->storing_to_niu(risc_, access);
}

bool RiscRecorder::accessed(std::span<const LineAccess> accesses) {
    bool synchronised = false;
    for (KernelObserver* observer : recording_.observers) synchronised |= observer->accessed(risc_, accesses);
    return synchronised;
}

void RiscRecorder::assert_failed(std::string_view condition, std::uint32_t pc, Cycle cycle) {
    for (KernelObserver* observer : recording_.observers)
        observer->assert_failed({&risc_, pc, cycle}, condition);
}

void RiscRecorder::printed(const std::string& line, Cycle cycle) {
    if (recording_.notes_left < 0) return;
    constexpr std::size_t characters_per_note = 100;
    recording_.notes_left -= static_cast<std::int64_t>(1 + line.size() / characters_per_note);
    const char* cut = "(the kernels have printed too much: no more is kept)";
    recording_.prints.push_back(
        {risc_.core(), risc_.processor(), cycle, recording_.notes_left < 0 ? cut : line});
}

void RiscRecorder::zone_ended(std::string_view name, Cycle start, Cycle end) {
    ZoneTotal& total = result_.zones[std::string(name)];
    ++total.count;
    total.cycles += end - start;
    if (result_.zone_spans.size() < recording_.most_spans)
        result_.zone_spans.push_back({std::string(name), start, end});
}

void RiscRecorder::timestamped(std::string_view name, std::uint64_t value, Cycle cycle) {
    if (recording_.notes_left <= 0) return;
    --recording_.notes_left;
    result_.data.push_back({std::string(name), value, cycle});
}

RiscResult RiscRecorder::finish(Cycle stop, const std::optional<Access>& poll) {
    debug_log_.finish();
    result_.core = risc_.core();
    result_.tile = risc_.tile;
    result_.processor = risc_.processor();
    result_.noc = risc_.kernel->noc;
    result_.source = risc_.kernel->source.string();
    result_.bank = risc_.setup->bank;
    result_.ports = risc_.setup->ports;
    result_.end = std::min(returned_, stop);
    result_.start = std::min(entered_, result_.end);
    result_.returned = returned_ <= stop;
    result_.instructions = hart_->instructions() - instructions_before_;
    if (poll) waited(*poll, result_.end);
    if (entered_ < result_.end)
        ledger_.close({&risc_, hart_->pc(), hart_->cycle()}, hart_->profile(), result_);
    std::ranges::stable_sort(result_.zone_spans, {}, &ZoneSpan::start);
    return std::move(result_);
}

}  // namespace stripesim
