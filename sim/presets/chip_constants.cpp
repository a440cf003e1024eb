#include "sim/presets/chip_constants.hpp"

#include "sim/presets/firmware.hpp"

namespace stripesim {
namespace {

constexpr double most_grid = 32;
constexpr double most_delay = 100'000;
constexpr double four_gib = 0x1p32;

void add_floor_plan(Constants& c, FloorPlanSpec& plan) {
    c.add_optional("harvested_columns", plan.harvested_columns, 0, most_grid - 1);
    c.add_optional("harvested_rows", plan.harvested_rows, 0, most_grid - 1);
    c.add_optional("harvested_bank", plan.harvested_bank, 0, 63);
    const auto read_dispatch = [&](const Field& field) {
        const Names names{"tensix", "ethernet", "none"};
        plan.dispatch = names[field.choice(names, "dispatch")];
    };
    c.add_custom("dispatch", read_dispatch, [&] { return Value(plan.dispatch); });
    c.make_last_optional();
    c.add_optional("floor_plan.dispatch_lines", plan.dispatch_lines, 0, most_grid - 1);
    c.add("floor_plan.width", plan.width, 2, most_grid);
    c.add("floor_plan.height", plan.height, 2, most_grid);
    c.add("floor_plan.tensix_columns", plan.tensix_columns, 0, most_grid - 1);
    c.add("floor_plan.tensix_rows", plan.tensix_rows, 0, most_grid - 1);
    c.add("floor_plan.translated_columns", plan.translated_columns, 0, 63);
    c.add("floor_plan.translated_rows", plan.translated_rows, 0, 63);
    c.add_optional("floor_plan.translated_dram_origin", plan.translated_dram_origin, 0, 63);
    c.add_optional("floor_plan.pcie", plan.pcie, 0, most_grid - 1);
    c.add_optional("floor_plan.translated_pcie", plan.translated_pcie, 0, 63);
    c.add_optional("floor_plan.arc", plan.arc, 0, most_grid - 1);
    c.add("floor_plan.dram_groups", plan.dram_groups, 0, most_grid - 1);
    c.add("floor_plan.banks_per_group", plan.banks_per_group, 1, 4);
    c.add("floor_plan.bank_stride_bytes", plan.bank_stride_bytes, 1 << 24, four_gib);
    c.add("floor_plan.bank_bytes", plan.bank_bytes, 1 << 24, four_gib);
    c.add("floor_plan.port_tables", plan.port_tables, 0, 7);
    c.add_optional("floor_plan.harvested_bank_ports", plan.harvested_bank_ports, 0, 7);
    c.add_optional("floor_plan.endpoint_errata", plan.endpoint_errata);
}

void add_noc(Constants& c, NocSpec& noc) {
    c.add("noc.flit_bytes", noc.flit_bytes, 16, 256);
    c.add("noc.packet_bytes", noc.packet_bytes, 256, 65536);
    c.add("noc.hop_cycles", noc.hop_cycles, 7, 24);
    c.add("noc.credit_cycles", noc.credit_cycles, 7, 24);
    c.add("noc.vc_flits", noc.vc_flits, 1, 64);
    c.add("noc.pooled_flits", noc.pooled_flits, 0, 1024);
    c.add("noc.dateline_column", noc.dateline_column, 0, most_grid - 1);
    c.add("noc.dateline_row", noc.dateline_row, 0, most_grid - 1);
    c.add("noc.reservation_cycles", noc.reservation_cycles, 0, most_delay);
    c.add("noc.release_hop_cycles", noc.release_hop_cycles, 0, 1000);
    c.add("noc.reservation_hop_cycles", noc.reservation_hop_cycles, 0, 1000);
}

void add_niu(Constants& c, NiuSpec& niu) {
    c.add_optional("niu.command_cycles", niu.command_cycles, 0, 100);
    c.add("niu.request_cycles", niu.request_cycles, 1, most_delay);
    c.add("niu.write_cycles", niu.write_cycles, 1, most_delay);
    c.add("niu.receive_cycles", niu.receive_cycles, 1, most_delay);
    c.add("niu.response_cycles", niu.response_cycles, 1, most_delay);
    c.add("niu.ack_cycles", niu.ack_cycles, 1, most_delay);
    c.add("niu.request_queue", niu.request_queue, 1, 1024);
    c.add("niu.read_request_cycles", niu.read_request_cycles, 1, most_delay);
    c.add("niu.atomic_cycles", niu.atomic_cycles, 1, most_delay);
    c.add("niu.response_bytes_per_cycle", niu.response_bytes_per_cycle, 1, 1024);
    c.add("niu.write_bytes_per_cycle", niu.write_bytes_per_cycle, 1, 1024);
    c.add("niu.multicast_share", niu.multicast_share, 0.1, 1);
    c.add("niu.stall_conflict_share", niu.stall_conflict_share, 0, 0.95);
    c.add("niu.write_conflict_cycles", niu.write_conflict_cycles, 0, 1);
    c.add("niu.retry_cycles", niu.retry_cycles, 1, 1000);
    c.add("niu.retry_doublings", niu.retry_doublings, 0, 10);
    c.add("niu.registers.command_buffer_stride", niu.registers.command_buffer_stride, 0x400, 0x4000);
    c.add("niu.registers.atomic_data", niu.registers.atomic_data, 0x24, 0xFC);
    c.add("niu.registers.command_control", niu.registers.command_control, 0x24, 0xFC);
    c.add("niu.registers.node_id", niu.registers.node_id, 0x24, 0xFC);
    c.add("niu.registers.coordinates_in_hi", niu.registers.coordinates_in_hi);
}

void add_dram(Constants& c, DramSpec& dram) {
    c.add("dram.read_alignment", dram.read_alignment, 16, 256);
    c.add("dram.write_alignment", dram.write_alignment, 16, 256);
    c.add("dram.channel_block_bytes", dram.channel_block_bytes, 16, four_gib);
    c.add("dram.channel_pattern", dram.channel_pattern, 0, 15);
    c.add("dram.row_bytes", dram.row_bytes, 256, 1 << 20);
    c.add("dram.channel_banks", dram.channel_banks, 1, 256);
    c.add("dram.bank_groups", dram.bank_groups, 1, 64);
    c.add("dram.channel_gbps", dram.channel_gbps, 0.1, 10'000);
    c.add("dram.burst_bytes", dram.burst_bytes, 16, 1024);
    c.add("dram.bank_group_share", dram.bank_group_share, 0.01, 1);
    c.add("dram.row_miss_ns", dram.row_miss_ns, 0, most_delay);
    c.add("dram.reorder_ns", dram.reorder_ns, 0, most_delay);
    c.add("dram.turnaround_ns", dram.turnaround_ns, 0, most_delay);
    c.add_optional("dram.batch_bytes", dram.batch_bytes, 0, 1 << 20);
    c.add("dram.whole_write_bytes", dram.whole_write_bytes, 0, 65536);
    c.add("dram.partial_write_ns", dram.partial_write_ns, 0, most_delay);
    c.add("dram.refresh_interval_ns", dram.refresh_interval_ns, 0, 1e9);
    c.add("dram.refresh_ns", dram.refresh_ns, 0, most_delay);
    c.add("dram.request_queue", dram.request_queue, 1, 1024);
    c.add("dram.request_cycles", dram.request_cycles, 0, most_delay);
    c.add("dram.access_bytes", dram.access_bytes, 16, 65536);
    c.add("dram.read_ahead_bytes", dram.read_ahead_bytes, 256, 1 << 24);
    c.add("dram.read_gbps", dram.read_gbps, 0.1, 10'000);
    c.add("dram.read_latency_ns", dram.read_latency_ns, 0, most_delay);
    c.add("dram.write_buffer_bytes", dram.write_buffer_bytes, 256, 1 << 24);
    c.add("dram.write_gbps", dram.write_gbps, 0.1, 10'000);
    c.add("dram.write_latency_ns", dram.write_latency_ns, 0, most_delay);
    c.add("dram.early_ack_ns", dram.early_ack_ns, 0, most_delay);
    c.add("dram.interleaved_write_gbps", dram.interleaved_write_gbps, 0.1, 10'000);
}

void add_pcie(Constants& c, PcieSpec& pcie) {
    c.add_optional("pcie.read_gbps", pcie.read_gbps, 0.1, 10'000);
    c.add_optional("pcie.write_gbps", pcie.write_gbps, 0.1, 10'000);
    c.add_optional("pcie.read_latency_ns", pcie.read_latency_ns, 0, most_delay);
    c.add_optional("pcie.write_latency_ns", pcie.write_latency_ns, 0, most_delay);
}

void add_tensix(Constants& c, TensixSpec& tensix) {
    c.add("tensix.l1_bytes", tensix.l1_bytes, 128 << 10, 16 << 20);
    c.add("tensix.l1_alignment", tensix.l1_alignment, 16, 256);
    c.add("tensix.local_ram_bytes", tensix.local_ram_bytes, 2048, 65536);
    c.add_optional("tensix.firmware_local_bytes", tensix.firmware_local_bytes, 0, 65536);
    c.add("tensix.circular_buffers", tensix.circular_buffers, 1, 64);
    c.add("tensix.semaphores", tensix.semaphores, 1, 16);
    c.add("tensix.zeros_base", tensix.zeros_base, 4096, 1 << 20);
    c.add("tensix.firmware_end", tensix.firmware_end, 4096, 1 << 20);
    c.add("tensix.first_free_address", tensix.first_free_address, 4096, 16 << 20);
    c.add_optional("tensix.reset_pc_registers", tensix.reset_pc_registers, 0xFFB12200, 0xFFFFFF00);
}

void add_coprocessor(Constants& c, CoprocessorSpec& unit) {
    c.add("coprocessor.instruction_ram_bytes", unit.instruction_ram_bytes, 0, 65536);
    c.add("coprocessor.push_fifos", unit.push_fifos, 1, 64);
    c.add("coprocessor.replay_fifo", unit.replay_fifo, 1, 64);
    c.add("coprocessor.gate_fifo", unit.gate_fifo, 1, 64);
    c.add("coprocessor.mailbox_words", unit.mailbox_words, 1, 64);
    c.add("coprocessor.config_cycles", unit.config_cycles, 1, 100);
    c.add("coprocessor.config_read_blocks", unit.config_read_blocks);
    c.add("coprocessor.scalar_cycles", unit.scalar_cycles, 1, 100);
    c.add("coprocessor.mover_bytes_per_cycle", unit.mover_bytes_per_cycle, 0.1, 1024);
    c.add("coprocessor.matrix_cycles", unit.matrix_cycles, 1, 100);
    c.add("coprocessor.matrix_move_cycles", unit.matrix_move_cycles, 1, 100);
    c.add("coprocessor.vector_cycles", unit.vector_cycles, 1, 100);
    c.add("coprocessor.vector_interlock", unit.vector_interlock);
    c.add("coprocessor.unpack_address_cycles", unit.unpack_address_cycles, 1, 100);
    c.add("coprocessor.unpack_latency_cycles", unit.unpack_latency_cycles, 0, 1000);
    c.add("coprocessor.unpack_bytes_per_cycle", unit.unpack_bytes_per_cycle, 0.1, 1024);
    c.add("coprocessor.unpack_shared_bytes_per_cycle", unit.unpack_shared_bytes_per_cycle, 0.1, 1024);
    c.add("coprocessor.pack_latency_cycles", unit.pack_latency_cycles, 0, 1000);
    c.add("coprocessor.pack_bytes_per_cycle", unit.pack_bytes_per_cycle, 0.1, 1024);
    c.add("coprocessor.pack_accumulate_bytes_per_cycle", unit.pack_accumulate_bytes_per_cycle, 0.1, 1024);
    c.add("coprocessor.l1_bytes_per_cycle", unit.l1_bytes_per_cycle, 16, 65536);
    c.make_table_optional("coprocessor", [&unit] { return unit.exists(); });
}

void add_core(Constants& c, CoreSpec& core) {
    c.add("core.bit_manipulation", core.bit_manipulation);
    c.add("core.atomics", core.atomics);
    c.add("core.csrs", core.csrs);
    c.add("core.atomic_cycles", core.atomic_cycles, 0, 100);
    c.add("core.divide_trivial_cycles", core.divide_trivial_cycles, 1, 100);
    c.add("core.mispredict_cycles", core.mispredict_cycles, 1, 100);
    c.add("core.multiply_cycles", core.multiply_cycles, 1, 100);
    c.add("core.multiply_blocks", core.multiply_blocks);
    c.add("core.divide_min_cycles", core.divide_min_cycles, 1, 100);
    c.add("core.divide_max_cycles", core.divide_max_cycles, 1, 100);
    c.add("core.fence_cycles", core.fence_cycles, 1, 100);
    c.add("core.local_load_cycles", core.local_load_cycles, 1, 100);
    c.add("core.l1_load_cycles", core.l1_load_cycles, 1, 100);
    c.add("core.register_load_cycles", core.register_load_cycles, 1, 100);
    c.add_optional("core.sync_load_cycles", core.sync_load_cycles, 1, 100);
    c.add_optional("core.config_load_cycles", core.config_load_cycles, 1, 100);
    c.add("core.l1_store_cycles", core.l1_store_cycles, 1, 100);
    c.add("core.l1_stores_merge", core.l1_stores_merge);
    c.add_optional("core.instruction_cache_bytes", core.instruction_cache_bytes, 0, 65536);
    c.add_optional("core.fetch_miss_cycles", core.fetch_miss_cycles, 0, 100);
    c.add_optional("core.prefetch_cycles", core.prefetch_cycles, 0, 100);
    c.add_optional("core.data_cache_lines", core.data_cache_lines, 0, 64);
}

}  // namespace

Constants chip_constants(ChipSpec& chip) {
    Constants c;
    const auto read_architecture = [&](const Field& field) {
        const Names names{"blackhole", "wormhole"};
        chip.architecture = names[field.choice(names, "architecture")];
        // So that a chip file which extends no preset cannot miss them by leaving the key out.
        chip.floor_plan.endpoint_errata = chip.architecture == "blackhole";
        chip.tensix.coprocessor.generation =
            chip.architecture == "blackhole" ? Generation::blackhole : Generation::wormhole;
    };
    c.add_custom("architecture", read_architecture, [&] { return Value(chip.architecture); });
    c.add_custom(
        "firmware", [&](const Field& field) { chip.firmware = read_firmware(field); },
        [&] { return Value(chip.firmware); });
    c.add_optional("firmware_note", chip.firmware_note);
    c.add("clock_mhz", chip.clock_mhz, 10, 10'000);
    add_floor_plan(c, chip.floor_plan);
    add_noc(c, chip.noc);
    add_niu(c, chip.niu);
    add_dram(c, chip.dram);
    add_pcie(c, chip.pcie);
    add_tensix(c, chip.tensix);
    add_core(c, chip.core);
    add_coprocessor(c, chip.tensix.coprocessor);
    return c;
}

}  // namespace stripesim
