#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

#include "models/floor_plan/floor_plan.hpp"
#include "models/niu/registers.hpp"
#include "models/tensix/tile_registers.hpp"
#include "sim/presets/chip_constants.hpp"
#include "sim/support/document/toml_writer.hpp"

namespace stripesim {
namespace {

bool has_line(const std::vector<int>& lines, int line) {
    return std::ranges::find(lines, line) != lines.end();
}

bool all_distinct(const std::vector<int>& lines) {
    return std::set<int>(lines.begin(), lines.end()).size() == lines.size();
}

/// The columns or the rows of the floor plan.
struct TensixLines {
    std::string noun;
    std::string extent_key;
    int extent;
    const std::vector<int>& tensix;
    const std::vector<int>& translated;
    const std::vector<int>& harvested;
    const int (&datelines)[2];
};

void check_lines(const TensixLines& lines, const Constants& c) {
    const std::string tensix_key = "floor_plan.tensix_" + lines.noun + "s";
    const std::string harvested_key = "harvested_" + lines.noun + "s";
    if (lines.tensix.empty() || !all_distinct(lines.tensix) ||
        std::ranges::max(lines.tensix) >= lines.extent) {
        c.fail({tensix_key, lines.extent_key},
               fmt::format("the Tensix {}s must be distinct, at least one, and below {}", lines.noun,
                           lines.extent));
    }
    if (lines.translated.size() != lines.tensix.size() || !all_distinct(lines.translated)) {
        c.fail({tensix_key, "floor_plan.translated_" + lines.noun + "s"},
               fmt::format("each of the {0} Tensix {1}s needs a translated {1} of its own",
                           lines.tensix.size(), lines.noun));
    }
    for (const int line : lines.harvested) {
        if (has_line(lines.tensix, line)) continue;
        c.fail({harvested_key, tensix_key},
               fmt::format("the harvested {} {} holds no Tensix; expected one of {}", lines.noun, line,
                           inline_toml(Value::integers(lines.tensix))));
    }
    if (std::ranges::all_of(lines.tensix, [&](int line) { return has_line(lines.harvested, line); })) {
        c.fail({harvested_key, tensix_key}, fmt::format("every Tensix {} is harvested", lines.noun));
    }
    if (std::ranges::max(lines.datelines) >= lines.extent) {
        c.fail({"noc.dateline_" + lines.noun, lines.extent_key},
               fmt::format("each dateline {} must be below {}", lines.noun, lines.extent));
    }
}

void check_dram_groups(const FloorPlanSpec& plan, const Constants& c) {
    const Names keys{"floor_plan.dram_groups", "floor_plan.width", "floor_plan.height",
                     "floor_plan.tensix_columns", "floor_plan.tensix_rows"};
    const auto& groups = plan.dram_groups;
    if (groups.size() < 2 || groups.size() > 16 || groups.size() % 2 != 0) {
        c.fail({keys[0]},
               fmt::format("found {} DRAM groups; expected an even number from 2 to 16", groups.size()));
    }
    std::set<NocCoord> taken;
    for (const auto& ports : groups) {
        if (ports.empty() || ports.size() > 8 || ports.size() != groups[0].size()) {
            c.fail({keys[0]}, "every DRAM group needs the same number of endpoints, from 1 to 8");
        }
        for (const NocCoord tile : ports) {
            const bool tensix = has_line(plan.tensix_columns, tile.x) && has_line(plan.tensix_rows, tile.y);
            if (tile.x < plan.width && tile.y < plan.height && !tensix && taken.insert(tile).second) continue;
            c.fail(keys, fmt::format("the DRAM endpoint ({},{}) is off the grid or on another tile", tile.x,
                                     tile.y));
        }
    }
    const auto banks_per_group = static_cast<std::uint64_t>(plan.banks_per_group);
    if (plan.bank_bytes > plan.bank_stride_bytes ||
        banks_per_group * plan.bank_stride_bytes > std::uint64_t{1} << 32) {
        c.fail({"floor_plan.bank_bytes", "floor_plan.bank_stride_bytes", "floor_plan.banks_per_group"},
               "bank_bytes must fit in bank_stride_bytes, and the banks of a group in 4 GiB");
    }
}

void check_translated_dram(const FloorPlanSpec& plan, const Constants& c) {
    const Names keys{"floor_plan.translated_dram_origin", "floor_plan.dram_groups",
                     "floor_plan.translated_columns", "floor_plan.translated_rows"};
    for (std::size_t group = 0; group < plan.dram_groups.size(); ++group) {
        const std::size_t per_column = plan.dram_groups.size() / 2;
        const auto& ports = plan.dram_groups[group];
        for (std::size_t port = 0; port < ports.size(); ++port) {
            TranslatedCoord at{ports[port].x, ports[port].y};
            if (const auto origin = plan.translated_dram_origin) {
                at = {origin->x + static_cast<int>(group / per_column),
                      origin->y + static_cast<int>(group % per_column * ports.size() + port)};
            }
            const bool tensix =
                has_line(plan.translated_columns, at.x) && has_line(plan.translated_rows, at.y);
            if (at.x < 64 && at.y < 64 && !tensix) continue;
            c.fail(keys,
                   fmt::format("the translated DRAM coordinate ({},{}) is past 63 or belongs to a Tensix",
                               at.x, at.y));
        }
    }
}

void check_port_tables(const FloorPlanSpec& plan, const Constants& c) {
    const std::size_t groups = plan.dram_groups.size();
    const std::size_t banks = groups * static_cast<std::size_t>(plan.banks_per_group);
    const auto port_count = static_cast<int>(plan.dram_groups[0].size());
    const auto lists_ports = [&](const std::vector<int>& ports, std::size_t count) {
        return ports.size() == count && std::ranges::max(ports) < port_count;
    };
    if (!plan.port_tables.contains("tt-metal"))
        c.fail({"floor_plan.port_tables"}, "the table 'tt-metal' is missing");
    for (const auto& [name, table] : plan.port_tables) {
        if (lists_ports(table[0], banks) && lists_ports(table[1], banks)) continue;
        c.fail({"floor_plan.port_tables", "floor_plan.dram_groups", "floor_plan.banks_per_group"},
               fmt::format("the port table '{}' needs, for each NoC, a port below {} for each of {} banks",
                           name, port_count, banks));
    }
    if (!plan.harvested_bank) return;
    if (!lists_ports(plan.harvested_bank_ports, noc_count)) {
        c.fail({"harvested_bank", "floor_plan.harvested_bank_ports"},
               "a bank can be harvested only on a chip whose floor_plan.harvested_bank_ports gives a port "
               "for each NoC");
    }
    if (static_cast<std::size_t>(*plan.harvested_bank) >= groups) {
        c.fail({"harvested_bank"}, fmt::format("found {}; expected a bank from 0 to {}, or \"none\"",
                                               *plan.harvested_bank, groups - 1));
    }
}

void check_dispatch(const FloorPlanSpec& spec, const Constants& c) {
    if (spec.dispatch != "none" && !spec.dispatch_lines.contains(spec.dispatch)) {
        c.fail({"dispatch"},
               fmt::format("the chip file does not say what this dispatch keeps from kernels; expected "
                           "floor_plan.dispatch_lines.{} = [columns, rows]",
                           spec.dispatch));
    }
    const FloorPlan plan(spec);
    if (plan.kernel_width() > 0 && plan.kernel_height() > 0) return;
    c.fail({"dispatch", "floor_plan.dispatch_lines", "harvested_columns", "harvested_rows"},
           "dispatch leaves no core for kernels; set dispatch = \"none\"");
}

void check_sizes(const ChipSpec& chip, const Constants& c) {
    const std::pair<const char*, std::uint64_t> powers_of_two[] = {
        {"noc.flit_bytes", chip.noc.flit_bytes},
        {"noc.packet_bytes", chip.noc.packet_bytes},
        {"niu.registers.command_buffer_stride", chip.niu.registers.command_buffer_stride},
        {"dram.read_alignment", chip.dram.read_alignment},
        {"dram.write_alignment", chip.dram.write_alignment},
        {"dram.channel_block_bytes", chip.dram.channel_block_bytes},
        {"dram.row_bytes", chip.dram.row_bytes},
        {"dram.burst_bytes", chip.dram.burst_bytes},
        {"dram.access_bytes", chip.dram.access_bytes},
        {"tensix.l1_alignment", chip.tensix.l1_alignment},
    };
    for (const auto& [key, size] : powers_of_two) {
        if (!std::has_single_bit(size)) c.fail({key}, fmt::format("found {}; expected a power of two", size));
    }
    if (chip.dram.channel_pattern.empty()) c.fail({"dram.channel_pattern"}, "expected at least one channel");
    if (chip.dram.refresh_interval_ns > 0 && chip.dram.refresh_ns >= chip.dram.refresh_interval_ns) {
        c.fail({"dram.refresh_ns", "dram.refresh_interval_ns"},
               "a refresh must be shorter than its interval");
    }
    if (chip.dram.access_bytes > std::min(chip.dram.read_ahead_bytes, chip.dram.write_buffer_bytes)) {
        c.fail({"dram.access_bytes", "dram.read_ahead_bytes", "dram.write_buffer_bytes"},
               "read_ahead_bytes and write_buffer_bytes must each hold one access of access_bytes");
    }
    if (chip.core.divide_min_cycles > chip.core.divide_max_cycles) {
        c.fail({"core.divide_min_cycles", "core.divide_max_cycles"},
               "divide_min_cycles is above divide_max_cycles");
    }
    const NiuRegisterMap& map = chip.niu.registers;
    if ((map.atomic_data | map.command_control | map.node_id) % 4 != 0 ||
        std::set{map.atomic_data, map.command_control, map.node_id}.size() != 3) {
        c.fail({"niu.registers.atomic_data", "niu.registers.command_control", "niu.registers.node_id"},
               "each register needs an offset of its own, a multiple of 4");
    }
    const std::uint32_t reset_pcs = chip.tensix.reset_pc_registers;
    if (reset_pcs % 4 != 0 ||
        (reset_pcs + tile_register::reset_pc_bytes > niu::base_address && reset_pcs < 0xFFB80000))
        c.fail({"tensix.reset_pc_registers"},
               "expected a multiple of 4, clear of the NIUs' and the overlay's registers");
}

void check_l1_map(const TensixSpec& l1, const Constants& c) {
    constexpr std::uint32_t zeros_bytes = 512;
    constexpr std::uint32_t kernel_bytes = 69 << 10;
    const bool aligned =
        (l1.zeros_base | l1.firmware_end | l1.first_free_address | l1.l1_bytes | l1.local_ram_bytes) % 16 ==
        0;
    if (aligned && l1.zeros_base + zeros_bytes <= l1.firmware_end &&
        l1.firmware_end + kernel_bytes <= l1.first_free_address && l1.first_free_address < l1.l1_bytes) {
        return;
    }
    c.fail({"tensix.zeros_base", "tensix.firmware_end", "tensix.first_free_address", "tensix.l1_bytes",
            "tensix.local_ram_bytes"},
           "sizes and addresses must be multiples of 16, and L1 must hold in this order: 512 bytes at "
           "zeros_base, "
           "69 KiB for kernels at firmware_end, and first_free_address");
}

}  // namespace

void check_chip(const ChipSpec& chip, const Constants& constants) {
    const FloorPlanSpec& plan = chip.floor_plan;
    check_lines({"column", "floor_plan.width", plan.width, plan.tensix_columns, plan.translated_columns,
                 plan.harvested_columns, chip.noc.dateline_column},
                constants);
    check_lines({"row", "floor_plan.height", plan.height, plan.tensix_rows, plan.translated_rows,
                 plan.harvested_rows, chip.noc.dateline_row},
                constants);
    check_dram_groups(plan, constants);
    check_translated_dram(plan, constants);
    check_port_tables(plan, constants);
    check_dispatch(plan, constants);
    check_sizes(chip, constants);
    check_l1_map(chip.tensix, constants);
}

}  // namespace stripesim
