#pragma once

#include <cstdint>
#include <map>

#include "models/chip/chip_spec.hpp"
#include "models/support/generation.hpp"

namespace stripesim {

/// Those of umd's tags that say what a chip is.
enum class TelemetryTag : std::uint16_t {
    board_id_high = 1,
    board_id_low = 2,
    clock_mhz = 14,
    dram_training = 22,
    firmware_version = 28,
    live_columns = 34,
    live_ethernet = 35,
    live_dram = 36,
    pcie_usage = 38,
    translation = 40,
    place_on_board = 52,
    chip_id_high = 61,
    chip_id_low = 62,
    max_clock_mhz = 63,
};

std::map<TelemetryTag, std::uint32_t> telemetry(const ChipSpec& spec);

/// A bit for each fused row of Wormhole or column of Blackhole, in their order on the die.
std::uint32_t fused_lines(const ChipSpec& spec);

inline Generation generation_of(const ChipSpec& spec) { return spec.tensix.coprocessor.generation; }

}  // namespace stripesim
