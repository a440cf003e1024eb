#include "sim/device/descriptors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {
namespace {

using TileList = std::vector<NocCoord>;

/// What tt-umd's code takes for granted of each architecture, in its wormhole_implementation.h and
/// blackhole_implementation.h. No chip file can move these.
struct DriverFacts {
    const char* name;
    TileList arc;
    TileList pcie;
    TileList ethernet;
    std::uint32_t ethernet_l1_bytes;
};

bool is_wormhole_chip(const ChipSpec& chip) { return chip.architecture == "wormhole"; }

DriverFacts driver_facts(const ChipSpec& chip) {
    const auto along = [](TileList tiles, int y, std::initializer_list<int> columns) {
        for (const int x : columns) tiles.push_back({x, y});
        return tiles;
    };
    if (is_wormhole_chip(chip)) {
        const auto columns = {9, 1, 8, 2, 7, 3, 6, 4};
        return {"WORMHOLE_B0", {{0, 10}}, {{0, 3}}, along(along({}, 0, columns), 6, columns), 256 << 10};
    }
    return {"BLACKHOLE",
            {{8, 0}},
            {{2, 0}, {11, 0}},
            along({}, 1, {1, 16, 2, 15, 3, 14, 4, 13, 5, 12, 6, 11, 7, 10}),
            512 << 10};
}

std::string yaml_tiles(const TileList& tiles) {
    std::vector<std::string> names;
    names.reserve(tiles.size());
    for (const NocCoord tile : tiles) names.push_back(fmt::format("{}-{}", tile.x, tile.y));
    return fmt::format("[{}]", fmt::join(names, ", "));
}

TileList every_tensix(const FloorPlanSpec& die) {
    TileList tiles;
    for (const int y : die.tensix_rows) {
        for (const int x : die.tensix_columns) tiles.push_back({x, y});
    }
    return tiles;
}

TileList bare_routers(const FloorPlan& plan, const DriverFacts& facts) {
    std::set<NocCoord> taken;
    for (const TileList& tiles : {facts.arc, facts.pcie, facts.ethernet})
        taken.insert(tiles.begin(), tiles.end());
    TileList routers;
    for (int y = 0; y < plan.height(); ++y) {
        for (int x = 0; x < plan.width(); ++x) {
            if (plan.kind({x, y}) == TileKind::other && !taken.contains({x, y})) routers.push_back({x, y});
        }
    }
    return routers;
}

/// A view is a bank. tt-metal numbers the channels after harvesting, and stops at the first that is not
/// there.
std::string yaml_dram(const FloorPlan& plan) {
    const FloorPlanSpec& die = plan.spec();
    std::string text = "dram:\n";
    for (const TileList& group : die.dram_groups) text += fmt::format("  - {}\n", yaml_tiles(group));
    text += "dram_views:\n";
    for (int bank = 0; bank < static_cast<int>(die.dram_groups.size()) * die.banks_per_group; ++bank) {
        text += fmt::format(
            "  - {{channel: {0}, worker_endpoint: [{1}, {2}], eth_endpoint: [{1}, {2}], address_offset: "
            "{3}}}\n",
            bank / die.banks_per_group, plan.table_port("tt-metal", bank, 0),
            plan.table_port("tt-metal", bank, 1),
            static_cast<std::uint64_t>(bank % die.banks_per_group) * die.bank_stride_bytes);
    }
    return text + fmt::format("dram_view_size: {}\ndram_bank_size: {}\n", die.bank_bytes,
                              die.bank_bytes * static_cast<std::uint64_t>(die.banks_per_group));
}

std::uint32_t mask_of_lines(const std::vector<int>& lines, const std::vector<int>& fused) {
    std::uint32_t mask = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(lines.size(), 32); ++i)
        mask |= std::ranges::count(fused, lines[i]) > 0 ? 1U << i : 0;
    return mask;
}

}  // namespace

HarvestingMasks harvesting_masks(const ChipSpec& chip) {
    const FloorPlanSpec& die = chip.floor_plan;
    const std::uint32_t rows = mask_of_lines(die.tensix_rows, die.harvested_rows);
    const std::uint32_t columns = mask_of_lines(die.tensix_columns, die.harvested_columns);
    const bool wormhole = is_wormhole_chip(chip);
    if ((wormhole ? columns != 0 || die.harvested_bank : rows != 0) || std::popcount(rows | columns) > 2) {
        throw InputError(
            fmt::format("tt-metal cannot open a chip that is harvested as {} is: it takes {}", chip.name,
                        wormhole ? "a Wormhole with up to two harvested_rows"
                                 : "a Blackhole with up to two harvested_columns and a harvested_bank"));
    }
    return {rows | columns, die.harvested_bank ? 1U << *die.harvested_bank : 0};
}

std::string soc_descriptor(const ChipSpec& chip) {
    const FloorPlan plan(chip.floor_plan);
    const DriverFacts facts = driver_facts(chip);
    return fmt::format(
               "arch_name: {}\ngrid: {{x_size: {}, y_size: {}}}\narc: {}\npcie: {}\neth: []\nrouter_only: "
               "{}\n"
               "functional_workers: {}\nharvested_workers: []\nworker_l1_size: {}\neth_l1_size: {}\n",
               facts.name, plan.width(), plan.height(), yaml_tiles(facts.arc), yaml_tiles(facts.pcie),
               yaml_tiles(bare_routers(plan, facts)), yaml_tiles(every_tensix(plan.spec())),
               chip.tensix.l1_bytes, facts.ethernet_l1_bytes) +
           yaml_dram(plan);
}

}  // namespace stripesim
