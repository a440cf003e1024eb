#include "sim/scenario/firmware.hpp"

#include <algorithm>
#include <utility>

#include "kernels/abi/abi.hpp"
#include "models/niu/registers.hpp"
#include "models/tensix/tile_registers.hpp"

namespace stripesim {
namespace {

/// The NIU counters that barriers compare with a count of the kernel's own, and the globals that hold those.
constexpr auto barrier_counts = std::to_array<std::pair<niu::Counter, std::string_view>>({
    {niu::read_responses, "noc_reads_num_issued"},
    {niu::nonposted_writes_sent, "noc_nonposted_writes_num_issued"},
    {niu::write_acks, "noc_nonposted_writes_acked"},
    {niu::atomic_responses, "noc_nonposted_atomics_acked"},
    {niu::posted_writes_sent, "noc_posted_writes_num_issued"},
});

std::array<std::uint32_t, noc_count> counts_of(Host& host, NocCoord tile, niu::Counter counter) {
    const std::uint32_t address = niu::base_address + niu::first_counter + 4 * counter;
    return {host.read_word(tile, address), host.read_word(tile, address + niu::noc_stride)};
}

/// `NOC_XY_ENCODING`.
std::uint16_t packed_coordinates(const Program& program, TranslatedCoord tile) {
    return static_cast<std::uint16_t>(pack_coordinates(tile)
                                      << (program.chip.niu.registers.coordinates_in_hi ? 0 : 4));
}

std::vector<std::uint16_t> dram_bank_table(const Program& program, const FloorPlan& floor_plan,
                                           const Kernel& kernel, const KernelCore& core) {
    std::vector<std::uint16_t> table;
    for (int noc = 0; noc < noc_count; ++noc) {
        const auto& ports = noc == kernel.noc ? core.ports : core.other_noc_ports;
        for (std::size_t bank = 0; bank < floor_plan.banks().size(); ++bank) {
            const NocCoord endpoint =
                floor_plan.banks()[bank].ports.at(static_cast<std::size_t>(ports.at(bank)));
            table.push_back(packed_coordinates(program, floor_plan.to_translated(endpoint, noc)));
        }
    }
    return table;
}

std::vector<std::uint16_t> l1_bank_table(const Program& program, const FloorPlan& floor_plan) {
    std::vector<std::uint16_t> table;
    for (int noc = 0; noc < noc_count; ++noc) {
        for (const LogicalCoord core : program.l1_banks) {
            table.push_back(packed_coordinates(program, floor_plan.to_translated(floor_plan.to_noc(core))));
        }
    }
    return table;
}

std::vector<std::uint32_t> dram_offset_table(const FloorPlan& floor_plan) {
    std::vector<std::uint32_t> table;
    for (const DramBank& bank : floor_plan.banks()) table.push_back(static_cast<std::uint32_t>(bank.offset));
    return table;
}

std::vector<abi::LocalCBInterface> cb_table(const Program& program, LogicalCoord core) {
    std::vector<abi::LocalCBInterface> table(static_cast<std::size_t>(program.chip.tensix.circular_buffers));
    for (const CircularBuffer& cb : program.cbs) {
        if (std::ranges::count(cb.cores, core) == 0) continue;
        table.at(static_cast<std::size_t>(cb.index)) = {.fifo_size = cb.total_size,
                                                        .fifo_limit = cb.address + cb.total_size,
                                                        .fifo_page_size = cb.page_size,
                                                        .fifo_num_pages = cb.total_size / cb.page_size,
                                                        .fifo_rd_ptr = cb.address,
                                                        .fifo_wr_ptr = cb.address};
    }
    return table;
}

std::vector<std::uint8_t> two_bytes(int first, int second) {
    return {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(second)};
}

}  // namespace

void write_semaphores(Host& host, const Program& program) {
    for (const Semaphore& semaphore : program.semaphores) {
        const std::uint32_t address =
            abi::semaphore_base + abi::semaphore_stride * static_cast<std::uint32_t>(semaphore.id);
        for (const LogicalCoord core : semaphore.cores)
            host.write_word(host.chip().floor_plan().to_noc(core), address, semaphore.initial_value);
    }
}

void prepare_core(Host& host, LogicalCoord core) {
    const ChipSpec& chip = host.chip().spec();
    const NocCoord tile = host.chip().floor_plan().to_noc(core);
    for (std::uint32_t cb = 0; std::cmp_less(cb, chip.tensix.circular_buffers); ++cb) {
        host.write_word(tile, abi::cb_pages_acked(cb), 0);
        host.write_word(tile, abi::cb_pages_received(cb), 0);
    }
    std::array<std::uint32_t, niu::length / 4 + 1> idle_buffer{};
    idle_buffer[niu::return_address / 4] = Transfer{}.answer_address;
    for (int noc = 0; noc < noc_count; ++noc) {
        for (std::uint32_t buffer = 0; buffer < niu::command_buffers; ++buffer)
            host.write_values(tile, niu::buffer_address(chip.niu.registers, noc, buffer), idle_buffer);
    }
    // In dynamic mode a barrier adds up the counts of both RISCs, so the first takes all that has gone
    // before.
    for (const auto& [counter, global] : barrier_counts) {
        const auto [on_noc_0, on_noc_1] = counts_of(host, tile, counter);
        host.write_values(tile, abi::shared_counters_base + 16 * counter,
                          std::array{on_noc_0, on_noc_1, 0U, 0U});
    }
}

void load_risc(Host& host, const Program& program, const Kernel& kernel, const KernelCore& core,
               const Binary& binary) {
    const FloorPlan& floor_plan = host.chip().floor_plan();
    const NocCoord place = floor_plan.to_noc(core.core);
    const auto risc = static_cast<std::uint32_t>(kernel.processor);
    host.write(place, binary.code().address, binary.code().bytes);
    host.write_values(place, abi::runtime_args_base(risc), core.runtime_args);
    host.write_values(place, abi::common_args_base(risc), kernel.common_runtime_args);

    const std::uint64_t local_ram = tile_register::local_ram_window(kernel.processor) - abi::local_ram_base;
    host.write(place, local_ram + binary.data().address, binary.data().bytes);
    const auto set_global = [&](std::string_view name, const auto& values) {
        const auto symbol = binary.symbol(name);
        if (!symbol) return;
        const std::size_t count = std::min(values.size(), symbol->size / sizeof values[0]);
        host.write_values(place, local_ram + symbol->address, std::span(values).first(count));
    };
    for (const auto& [counter, global] : barrier_counts) set_global(global, counts_of(host, place, counter));
    const TranslatedCoord tile = floor_plan.to_translated(place);
    set_global("my_x", two_bytes(tile.x, tile.x));
    set_global("my_y", two_bytes(tile.y, tile.y));
    set_global("my_logical_xy", two_bytes(core.core.x, core.core.y));
    set_global("cb_interface", cb_table(program, core.core));
    set_global("dram_bank_to_noc_xy", dram_bank_table(program, floor_plan, kernel, core));
    set_global("l1_bank_to_noc_xy", l1_bank_table(program, floor_plan));
    set_global("bank_to_dram_offset", dram_offset_table(floor_plan));
}

}  // namespace stripesim
