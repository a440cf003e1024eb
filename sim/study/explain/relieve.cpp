#include "sim/study/explain/relieve.hpp"

#include <algorithm>

#include "models/noc/turn.hpp"
#include "sim/device/capture/capture.hpp"
#include "sim/device/capture/cb_depth.hpp"
#include "sim/scenario/place/program.hpp"

namespace stripesim {
namespace {

template <class... Numbers>
void double_each(Numbers&... numbers) {
    ((numbers *= 2), ...);
}

template <class... Numbers>
void halve_each(Numbers&... numbers) {
    ((numbers -= numbers / 2), ...);
}

void widen_links(ChipSpec& chip) {
    // A preset says that an endpoint's path is no limit by making it as fast as the link. It stays none.
    const double link_gbps = chip.noc.flit_bytes * chip.clock_mhz / 1000;
    for (double* gbps : {&chip.dram.read_gbps, &chip.dram.write_gbps, &chip.dram.interleaved_write_gbps}) {
        if (*gbps >= link_gbps) *gbps *= 2;
    }
    double_each(chip.noc.flit_bytes, chip.niu.response_bytes_per_cycle, chip.niu.write_bytes_per_cycle[0],
                chip.niu.write_bytes_per_cycle[1]);
}

/// No hop is shorter than a turn of the NoC, so DRAM's latency goes altogether to make up for that.
void shorten_round_trips(ChipSpec& chip) {
    chip.noc.hop_cycles = turn_cycles;
    chip.dram.read_latency_ns = chip.dram.write_latency_ns = 0;
    halve_each(chip.noc.reservation_cycles, chip.noc.reservation_hop_cycles, chip.noc.release_hop_cycles,
               chip.niu.request_cycles, chip.niu.write_cycles, chip.niu.receive_cycles,
               chip.niu.response_cycles, chip.niu.ack_cycles, chip.pcie.read_latency_ns,
               chip.pcie.write_latency_ns);
}

void hasten_thread(ChipSpec& chip, std::uint32_t thread) {
    chip.tensix.coprocessor.hastened.at(thread) = true;
    chip.core.hastened.at(static_cast<std::size_t>(trisc(thread))) = true;
}

void hasten_issue(ChipSpec& chip) {
    for (const Processor processor : {Processor::brisc, Processor::ncrisc})
        chip.core.hastened.at(static_cast<std::size_t>(processor)) = true;
    halve_each(chip.niu.command_cycles);
}

/// Each CB moves twice as far from the start of free L1, so those that shared an address still do.
void deepen_cbs(Program& program) {
    const std::uint32_t first = program.chip.tensix.first_free_address;
    std::uint32_t limit = program.chip.tensix.l1_bytes;
    for (const Buffer& buffer : program.buffers) {
        if (buffer.type == BufferType::l1) limit = std::min(limit, buffer.address);
    }
    for (CircularBuffer& cb : program.cbs) {
        if (!cb.buffer.empty()) continue;
        const std::uint32_t alignment = program.chip.dram.read_alignment;
        cb.address += (cb.address - first) / alignment * alignment;
        cb.total_size *= 2;
        if (cb.address + cb.total_size > limit) throw InputError("CBs twice as deep do not fit in L1");
    }
}

void relieve_chip(ChipSpec& chip, ReliefKind kind) {
    DramSpec& dram = chip.dram;
    CoprocessorSpec& units = chip.tensix.coprocessor;
    switch (kind) {
        case ReliefKind::none:
        case ReliefKind::cb_depth: return;
        case ReliefKind::link: return widen_links(chip);
        case ReliefKind::endpoint:
            return double_each(dram.read_gbps, dram.write_gbps, dram.interleaved_write_gbps);
        case ReliefKind::channel:
            double_each(dram.channel_gbps);
            return halve_each(dram.row_miss_ns, dram.reorder_ns, dram.turnaround_ns, dram.partial_write_ns,
                              dram.refresh_ns);
        case ReliefKind::request_rate:
            return halve_each(dram.request_cycles, chip.niu.read_request_cycles, chip.niu.atomic_cycles);
        case ReliefKind::issue: return hasten_issue(chip);
        case ReliefKind::unpack:
            double_each(units.unpack_bytes_per_cycle, units.unpack_shared_bytes_per_cycle);
            halve_each(units.unpack_address_cycles, units.unpack_latency_cycles);
            return hasten_thread(chip, 0);
        case ReliefKind::math:
            halve_each(units.matrix_cycles, units.matrix_move_cycles, units.vector_cycles);
            units.vector_interlock = false;
            return hasten_thread(chip, 1);
        case ReliefKind::pack:
            double_each(units.pack_bytes_per_cycle, units.pack_accumulate_bytes_per_cycle);
            halve_each(units.pack_latency_cycles);
            return hasten_thread(chip, 2);
        case ReliefKind::latency: return shorten_round_trips(chip);
    }
}

}  // namespace

void relieve(Program& program, ReliefKind kind) {
    if (kind == ReliefKind::cb_depth) return deepen_cbs(program);
    relieve_chip(program.chip, kind);
    // A scenario's own TRISC kernels cannot reach the coprocessor, so they are plain code too.
    if (kind == ReliefKind::issue) program.chip.core.hastened.fill(true);
}

void relieve(Capture& capture, ReliefKind kind) {
    if (kind != ReliefKind::cb_depth) return relieve_chip(capture.chip, kind);
    std::map<int, std::uint32_t> factors;
    for (const auto& [index, size] : movable_cbs(capture)) factors[index] = 2;
    if (factors.empty()) throw InputError("no CB is known to have memory of its own");
    deepen_cbs(capture, factors, capture.chip.tensix.l1_bytes);
}

}  // namespace stripesim
