#include "sim/launch/launch.hpp"

#include <algorithm>
#include <cstring>

#include "kernels/abi/abi.hpp"

namespace stripesim {
namespace {

/// Writes as much as fits.
template <class T>
void store_at(std::span<std::uint8_t> memory, std::size_t offset, const std::vector<T>& values) {
    if (values.empty() || offset >= memory.size()) return;
    std::memcpy(&memory[offset], values.data(), std::min(values.size() * sizeof(T), memory.size() - offset));
}

bool holds_core(const std::vector<LogicalCoord>& cores, LogicalCoord core) {
    return std::ranges::find(cores, core) != cores.end();
}

/// `NOC_XY_ENCODING`.
std::uint16_t packed_coordinates(const Program& program, TranslatedCoord tile) {
    return static_cast<std::uint16_t>((tile.y << 6 | tile.x)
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
        if (!holds_core(cb.cores, core)) continue;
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

void load_semaphores(const Program& program, LogicalCoord core, std::span<std::uint8_t> l1) {
    for (const Semaphore& semaphore : program.semaphores) {
        if (!holds_core(semaphore.cores, core)) continue;
        const std::uint32_t address =
            abi::semaphore_base + abi::semaphore_stride * static_cast<std::uint32_t>(semaphore.id);
        store_at(l1, address, std::vector{semaphore.initial_value});
    }
}

void load_risc(const Program& program, const FloorPlan& floor_plan, const Kernel& kernel,
               const KernelCore& core, const Binary& binary, RiscMemory memory) {
    const auto risc = static_cast<std::uint32_t>(kernel.processor);
    store_at(memory.l1, binary.code().address, binary.code().bytes);
    store_at(memory.l1, abi::runtime_args_base(risc), core.runtime_args);
    store_at(memory.l1, abi::common_args_base(risc), kernel.common_runtime_args);
    store_at(memory.local_ram, binary.data().address - abi::local_ram_base, binary.data().bytes);

    const auto set_global = [&](std::string_view name, const auto& values) {
        if (const auto symbol = binary.symbol(name))
            store_at(memory.local_ram, symbol->address - abi::local_ram_base, values);
    };
    const TranslatedCoord tile = floor_plan.to_translated(floor_plan.to_noc(core.core));
    set_global("my_x", two_bytes(tile.x, tile.x));
    set_global("my_y", two_bytes(tile.y, tile.y));
    set_global("my_logical_xy", two_bytes(core.core.x, core.core.y));
    set_global("cb_interface", cb_table(program, core.core));
    set_global("dram_bank_to_noc_xy", dram_bank_table(program, floor_plan, kernel, core));
    set_global("l1_bank_to_noc_xy", l1_bank_table(program, floor_plan));
    set_global("bank_to_dram_offset", dram_offset_table(floor_plan));
}

}  // namespace stripesim
