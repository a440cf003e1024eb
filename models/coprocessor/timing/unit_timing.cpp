#include "models/coprocessor/timing/unit_timing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace stripesim::coprocessor {
namespace {

using MatrixKind = MatrixWork::Kind;

Cycle cycles_to_move(std::uint32_t bytes, double bytes_per_cycle) {
    return std::max<Cycle>(1, static_cast<Cycle>(std::ceil(bytes / bytes_per_cycle)));
}

bool waits_for_moves_to_dst(MatrixKind kind) {
    return kind == MatrixKind::multiply || kind == MatrixKind::dst_to_src_a ||
           kind == MatrixKind::dst_to_src_b;
}

bool moves_to_src_a(MatrixKind kind) {
    return kind == MatrixKind::dst_to_src_a || kind == MatrixKind::src_b_to_src_a;
}

/// The cycles that the matrix unit leaves empty between two kinds of instruction.
Cycle gap_between(MatrixKind first, MatrixKind second, int move_cycles) {
    if (moves_to_src_a(first)) return moves_to_src_a(second) ? 0 : 1;
    if (first == MatrixKind::dst_to_src_b) return second == first ? 0 : move_cycles - 1;
    return first == MatrixKind::shift_src_b ? 1 : 0;
}

/// The cycles until a unit takes its next instruction: one, or if math is hastened, one for every second.
Cycle math_step(const CoprocessorSpec& spec, bool& is_second) {
    return spec.hastened[1] && !std::exchange(is_second, !is_second) ? 0 : 1;
}

}  // namespace

Slot SerialTiming::take(Cycle arrival, Cycle busy, Cycle blocks, Cycle latency) {
    const Cycle start = std::max(arrival, free_);
    free_ = start + busy;
    return {start, start + blocks, start + latency, busy};
}

Slot ControlTiming::take(ScalarWork work, Cycle arrival) {
    Cycle cycles = spec_.scalar_cycles;
    if (work == ScalarWork::immediate) cycles = 1;
    if (work == ScalarWork::to_flops) cycles = 2;
    if (work == ScalarWork::two_reads) ++cycles;
    return scalar_.take(arrival, cycles, cycles, cycles);
}

Slot ControlTiming::take_configuration(Opcode opcode, Cycle arrival) {
    const Cycle cycles = spec_.config_cycles;
    switch (opcode) {
        case Opcode::setc16: return {arrival, arrival + 1, arrival + 1, 0};
        case Opcode::wrcfg: return configuration_.take(arrival, 1, 1, cycles);
        case Opcode::rdcfg:
            return configuration_.take(arrival, 1, spec_.config_read_blocks ? cycles : 1, cycles);
        case Opcode::cfgshiftmask: return configuration_.take(arrival, cycles, 1, cycles);
        default: return configuration_.take(arrival, 1, 1, 1);
    }
}

Slot MatrixTiming::take(const MatrixWork& work, Cycle arrival) {
    // Another thread has computed ahead of the clock. This one goes between its instructions, and delays
    // them.
    if (arrival < last_arrival_ && work.kind == MatrixKind::control) {
        ++free_;
        return {arrival, arrival + 1, arrival + 1, 1};
    }
    last_arrival_ = arrival;
    Cycle start = std::max(arrival, free_ + gap_between(std::exchange(last_kind_, work.kind), work.kind,
                                                        spec_.matrix_move_cycles));
    if (work.read_block) start = std::max(start, blocks_readable_[*work.read_block]);
    if (waits_for_moves_to_dst(work.kind)) start = std::max(start, moves_landed_);

    const bool computes = work.kind == MatrixKind::multiply || work.kind == MatrixKind::add;
    Cycle done = start + (computes ? spec_.matrix_cycles : spec_.matrix_move_cycles);
    if (work.kind == MatrixKind::control) done = start + 1;
    if (work.kind == MatrixKind::src_to_dst) moves_landed_ = done;
    if (work.written_block) blocks_readable_[*work.written_block] = start + spec_.matrix_cycles;
    free_ = start + math_step(spec_, is_second_);
    return {start, free_, done, 1};
}

Slot VectorTiming::take(const VectorWork& work, bool is_nop, Cycle arrival) {
    const bool needs_result =
        spec_.vector_interlock && last_.has_late_result && (last_.writes & work.reads) != 0;
    const bool is_held = needs_result || (last_.blocks_next_cycle && !is_nop);
    const Cycle start = std::max(arrival, free_ + (is_held ? 1 : 0));
    free_ = start + math_step(spec_, is_second_);
    last_ = work;
    return {start, free_, start + spec_.vector_cycles, 1};
}

/// An instruction works out its addresses while the one before it still fetches.
Slot UnpackTiming::take(const UnpackWork& work, Cycle arrival, BankLoad packers) {
    Cycle& free = free_[work.unpacker];
    const bool moves = work.kind == UnpackWork::Kind::move;
    const Cycle address_cycles = moves ? spec_.unpack_address_cycles : 1;
    const Cycle start = std::max({arrival, addresses_free_, free - address_cycles});
    addresses_free_ = start + address_cycles;
    const double spare = packers.spare_at(addresses_free_);
    const double rate = spec_.unpack_bytes_per_cycle * work.speed;
    free = addresses_free_ + cycles_to_move(work.datum_bytes(), rate * spare);
    if (moves) {
        ports_free_ = std::max(ports_free_, addresses_free_) +
                      cycles_to_move(work.datum_bytes(), spec_.unpack_shared_bytes_per_cycle * spare);
        free = std::max(free, ports_free_);
        load_ = {rate * spare / spec_.l1_bytes_per_cycle, free};
    }
    return {start, addresses_free_, free + spec_.unpack_latency_cycles, free - addresses_free_};
}

/// The packers work side by side, so the one that writes most sets the time.
Slot PackTiming::take(const PackWork& work, Cycle arrival, BankLoad unpackers) {
    std::uint32_t most = 0;
    std::uint32_t all = 0;
    for (const PackWork::Write& write : work.writes) {
        most = std::max(most, write.data.bytes + write.exponents.bytes);
        all += write.data.bytes + write.exponents.bytes;
    }
    const double rate = work.accumulated ? spec_.pack_accumulate_bytes_per_cycle : spec_.pack_bytes_per_cycle;
    const double cycles = std::max(spec_.hastened[2] ? 0.5 : 1.0,
                                   most / (rate * unpackers.spare_at(std::max(arrival, load_.until))));
    const auto busy = static_cast<Cycle>(cycles + owed_cycles_);
    owed_cycles_ += cycles - static_cast<double>(busy);
    const Slot slot =
        packers_.take(arrival, busy, std::min<Cycle>(busy, 1), busy + spec_.pack_latency_cycles);
    // A sum holds its bank for as long as it holds its port.
    load_ = {all * (spec_.pack_bytes_per_cycle / rate) / cycles / spec_.l1_bytes_per_cycle,
             slot.start + busy};
    return slot;
}

}  // namespace stripesim::coprocessor
