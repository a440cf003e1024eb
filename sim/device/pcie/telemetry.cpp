#include "sim/device/pcie/telemetry.hpp"

#include <algorithm>
#include <cmath>

#include "sim/presets/firmware.hpp"

namespace stripesim {
namespace {

/// umd's code for the product that is harvested as this chip is.
std::uint32_t product_code(const ChipSpec& spec) {
    constexpr std::uint32_t n150 = 0x18, n300 = 0x14, p100 = 0x43, p150 = 0x40;
    if (generation_of(spec) == Generation::wormhole)
        return spec.floor_plan.harvested_rows.size() > 1 ? n300 : n150;
    return spec.floor_plan.harvested_bank ? p100 : p150;
}

std::uint32_t packed_firmware_version(const ChipSpec& spec) {
    std::uint32_t packed = 0;
    for (const unsigned part : firmware_version(spec.firmware)) packed = packed << 8 | std::min(part, 0xFFU);
    return packed;
}

/// Two bits for each group in each half: 1 says that it passed training, and on Blackhole its self-test.
std::uint32_t trained_groups(const ChipSpec& spec) {
    std::uint32_t passed = 0;
    for (std::size_t group = 0; group < std::min<std::size_t>(spec.floor_plan.dram_groups.size(), 8);
         ++group) {
        passed |= 1U << 2 * group;
    }
    return generation_of(spec) == Generation::wormhole ? passed : passed << 16 | passed;
}

}  // namespace

std::uint32_t fused_lines(const ChipSpec& spec) {
    const FloorPlanSpec& plan = spec.floor_plan;
    const bool rows = generation_of(spec) == Generation::wormhole;
    const auto& lines = rows ? plan.tensix_rows : plan.tensix_columns;
    const auto& fused = rows ? plan.harvested_rows : plan.harvested_columns;
    // The torus is folded, so the die takes lines from its two ends in turn: on Wormhole the last one first.
    std::uint32_t mask = 0;
    for (std::size_t bit = 0; bit < std::min<std::size_t>(lines.size(), 32); ++bit) {
        const int line = lines[(bit % 2 == 0) == rows ? lines.size() - 1 - bit / 2 : bit / 2];
        if (std::ranges::count(fused, line) > 0) mask |= 1U << bit;
    }
    return mask;
}

std::map<TelemetryTag, std::uint32_t> telemetry(const ChipSpec& spec) {
    using enum TelemetryTag;
    const auto mhz = static_cast<std::uint32_t>(std::lround(spec.clock_mhz));
    std::map<TelemetryTag, std::uint32_t> entries{{board_id_high, product_code(spec) << 4},
                                                  {board_id_low, 1},
                                                  {clock_mhz, mhz},
                                                  {dram_training, trained_groups(spec)},
                                                  {firmware_version, packed_firmware_version(spec)},
                                                  {translation, 1},
                                                  {place_on_board, 0},
                                                  {chip_id_high, 0},
                                                  {chip_id_low, 1},
                                                  {max_clock_mhz, mhz}};
    if (generation_of(spec) == Generation::wormhole) return entries;

    const auto fused_bank = spec.floor_plan.harvested_bank;
    entries[live_columns] = 0x3FFF & ~fused_lines(spec);
    entries[live_dram] = 0xFF & ~(fused_bank ? 1U << *fused_bank % 8 : 0);
    // The driver warns of any other count than the product's. The SoC descriptor hides these tiles.
    entries[live_ethernet] = fused_bank ? 0 : 0x3FFF & ~0x120U;
    // Two bits for each PCIe tile, of which the first is in the die's left half: 1 for the host's.
    entries[pcie_usage] =
        spec.floor_plan.pcie.value_or(NocCoord{}).x < spec.floor_plan.width / 2 ? 1 : 1 << 2;
    return entries;
}

}  // namespace stripesim
