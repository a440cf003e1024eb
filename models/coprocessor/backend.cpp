#include "models/coprocessor/backend.hpp"

#include <algorithm>
#include <utility>

#include "models/coprocessor/control/misc_unit.hpp"

namespace stripesim::coprocessor {
namespace {

Slot one_cycle(Cycle arrival) { return {arrival, arrival + 1, arrival + 1, 0}; }

Pipe pipe_of(Instruction instruction, Unit unit) {
    switch (unit) {
        case Unit::scalar: return Pipe::scalar;
        case Unit::unpackers:
            return Unpackers::unpacker_of(instruction) == 0 ? Pipe::unpacker0 : Pipe::unpacker1;
        case Unit::packers: return Pipe::packers;
        case Unit::matrix: return Pipe::matrix;
        case Unit::vector: return Pipe::vector;
        case Unit::configuration: return Pipe::configuration;
        default: return Pipe::other;
    }
}

}  // namespace

Backend::Backend(const CoprocessorSpec& spec, std::span<std::uint8_t> l1, TilePort& tile)
    : state(spec.generation, l1),
      sync(spec.generation),
      configuration(state, tile, [this](std::uint32_t seed) { vector_.seed(seed); }),
      tile_(tile),
      l1_bytes_per_cycle_(spec.l1_bytes_per_cycle),
      scalar_(state, configuration, tile),
      unpackers_(state),
      matrix_(state),
      vector_(state),
      packers_(state),
      control_timing_(spec),
      unpack_timing_(spec),
      matrix_timing_(spec),
      vector_timing_(spec),
      pack_timing_(spec) {}

SrcNeeds Backend::needs(Instruction instruction, Unit unit) const {
    if (unit == Unit::matrix) return matrix_.needs(instruction);
    return unit == Unit::unpackers ? unpackers_.needs(instruction) : SrcNeeds{};
}

Cycle Backend::met_since(SrcNeeds needs) const {
    Cycle since = 0;
    for (std::uint32_t side = 0; side < 2; ++side) {
        const auto require = [&](std::uint8_t sides, std::uint32_t bank, bool valid) {
            const HandOver& last = hand_overs_[side][bank];
            if ((sides >> side & 1) != 0)
                since = std::max(since, last.is_valid == valid ? last.cycle : never);
        };
        require(needs.unpacking_free, state.src[side].unpacker_bank, false);
        require(needs.computing_valid, state.src[side].matrix_bank, true);
        require(needs.computing_free, state.src[side].matrix_bank, false);
    }
    return since;
}

Cycle Backend::drained(std::uint32_t thread) const { return std::ranges::max(done_[thread]); }

void Backend::finish_macros(std::uint32_t thread) {
    while (thread == vector_thread_ && vector_.has_scheduled()) {
        vector_.idle_cycle();
        ++done_[thread][static_cast<std::size_t>(Pipe::vector)];
    }
}

Slot Backend::issue(Instruction instruction, Unit unit, Cycle arrival) {
    if (unit == Unit::sync) finish_macros(instruction.thread);
    if (unit != Unit::vector && instruction.thread == vector_thread_ && vector_.has_scheduled())
        vector_.idle_cycle();
    const Slot slot = dispatch(instruction, unit, arrival);
    const auto pipe = static_cast<std::size_t>(pipe_of(instruction, unit));
    done_[instruction.thread][pipe] = std::max(done_[instruction.thread][pipe], slot.done);
    busy_[pipe] += slot.busy;
    if (unit == Unit::unpackers) note_hand_overs(slot.done);
    if (unit == Unit::matrix || unit == Unit::misc) note_hand_overs(slot.next);
    return slot;
}

Slot Backend::dispatch(Instruction instruction, Unit unit, Cycle arrival) {
    const Opcode opcode = instruction.opcode();
    switch (unit) {
        case Unit::matrix: {
            const MatrixWork work = matrix_.execute(instruction);
            return is_timed ? matrix_timing_.take(work, arrival) : one_cycle(arrival);
        }
        case Unit::vector: {
            vector_thread_ = instruction.thread;
            const VectorWork& work = vector_.execute(instruction);
            return is_timed ? vector_timing_.take(work, opcode == Opcode::sfpnop, arrival)
                            : one_cycle(arrival);
        }
        case Unit::unpackers: return unpack(instruction, arrival);
        case Unit::packers: return pack(instruction, arrival);
        case Unit::configuration: return configure(instruction, arrival);
        case Unit::scalar: {
            const ScalarWork work = scalar_.execute(instruction, arrival);
            tile_.changed(address::gprs, arrival);
            return control_timing_.take(work, arrival);
        }
        case Unit::sync:
            if (opcode != Opcode::stallwait && opcode != Opcode::semwait) {
                sync.execute(instruction);
                tile_.changed(address::semaphores, arrival);
            }
            return control_timing_.take_sync(arrival);
        case Unit::misc: execute_misc(state, instruction); return one_cycle(arrival);
        case Unit::front_end: undefined("after the expander that takes it");
        case Unit::unknown: undefined("no such instruction");
        default:
            if (opcode != Opcode::nop) unmodelled("");
            return one_cycle(arrival);
    }
}

Slot Backend::configure(Instruction instruction, Cycle arrival) {
    configuration.execute(instruction);
    if (instruction.opcode() == Opcode::setc16)
        unpackers_.thread_config_written(instruction.thread, instruction.field(16, 8));
    tile_.changed(instruction.opcode() == Opcode::rdcfg ? address::gprs : address::config, arrival);
    return control_timing_.take_configuration(instruction.opcode(), arrival);
}

Slot Backend::unpack(Instruction instruction, Cycle arrival) {
    const UnpackWork work = unpackers_.execute(instruction);
    if (const UnpackWork::Runs& runs = work.datum_reads[0]; runs.count > 0 && runs.address >= work.base) {
        const std::uint32_t end = runs.address + (runs.count - 1) * runs.stride + runs.bytes;
        tile_.did({Deed::Kind::unpack, work.base, end - work.base, work.format});
    }
    if (work.store) store_register(work.store->address, work.store->value);
    if (!is_timed) return one_cycle(arrival);
    tile_.hold_banks(work.datum_bytes() / l1_bytes_per_cycle_);
    return unpack_timing_.take(work, arrival, with_nius(pack_timing_.load()));
}

Slot Backend::pack(Instruction instruction, Cycle arrival) {
    const PackWork work = packers_.execute(instruction);
    AddressRange written;
    if (std::ranges::any_of(work.reads, [](const PackWork::Read& read) { return read.datums > 0; }))
        tile_.did({Deed::Kind::use_dst});
    for (const PackWork::Write& write : work.writes) {
        if (write.data.bytes > 0)
            tile_.did({Deed::Kind::pack, write.data.address, write.data.bytes, work.format});
        for (const PackWork::L1Range range : {write.data, write.exponents}) {
            if (range.bytes == 0) continue;
            written.cover({range.address, range.bytes});
            tile_.hold_banks(range.bytes / l1_bytes_per_cycle_);
        }
    }
    tile_.changed(written, arrival);
    if (work.register_write) store_register(work.register_write->address, work.register_write->value);
    if (!is_timed) return one_cycle(arrival);
    return pack_timing_.take(work, arrival, with_nius(unpack_timing_.load()));
}

BankLoad Backend::with_nius(BankLoad load) {
    load.nius = tile_.noc_bytes_per_cycle() / l1_bytes_per_cycle_;
    return load;
}

void Backend::store_register(std::uint32_t address, std::uint32_t value) {
    if (!tile_.write_register(address, value)) unmodelled("the register that it writes");
}

void Backend::note_hand_overs(Cycle cycle) {
    std::uint32_t states = 0;
    for (const Src& src : state.src) {
        states = states << 4 | src.unpacker_bank << 3 | src.matrix_bank << 2 |
                 std::uint32_t{src.banks[1].is_valid} << 1 | std::uint32_t{src.banks[0].is_valid};
    }
    if (std::exchange(bank_states_, states) == states) return;
    for (std::size_t side = 0; side < 2; ++side) {
        for (std::size_t bank = 0; bank < 2; ++bank) {
            const bool is_valid = state.src[side].banks[bank].is_valid;
            if (hand_overs_[side][bank].is_valid != is_valid) hand_overs_[side][bank] = {is_valid, cycle};
        }
    }
}

}  // namespace stripesim::coprocessor
