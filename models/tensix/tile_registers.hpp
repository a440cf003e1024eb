#pragma once

#include <array>
#include <cstdint>

#include "models/tensix/processor.hpp"

/// The registers through which a Tensix's cores are started and tell the time. From tt-isa-documentation:
/// SoftReset.md and DebugTimestamper.md.
namespace stripesim::tile_register {

inline constexpr std::uint32_t soft_reset = 0xFFB121B0;
/// The two words after it give the high half.
inline constexpr std::uint32_t wall_clock_low = 0xFFB121F0;

/// How one core leaves reset. The offsets count from `TensixSpec::reset_pc_registers`.
struct CoreReset {
    /// It is held while this bit of `soft_reset` is set.
    std::uint32_t held = 0;
    std::uint32_t default_pc = 0;
    /// It starts at the address in the `pc` register instead, if this bit of the `overrides` register is set.
    /// BRISC has no such bit.
    std::uint32_t overridden = 0;
    std::uint32_t overrides = 0;
    std::uint32_t pc = 0;
};

inline constexpr std::uint32_t reset_pc_bytes = 0x18;

constexpr CoreReset reset_of(Processor processor) {
    constexpr std::array<CoreReset, processor_count> resets{{{1U << 11, 0x00000},
                                                             {1U << 18, 0x12000, 1, 0x14, 0x10},
                                                             {1U << 12, 0x06000, 1, 0x0C, 0x00},
                                                             {1U << 13, 0x0A000, 2, 0x0C, 0x04},
                                                             {1U << 14, 0x0E000, 4, 0x0C, 0x08}}};
    return resets[static_cast<std::size_t>(processor)];
}

/// Where a host finds a core's local RAM, which it reaches through the tile's debug interface.
constexpr std::uint64_t local_ram_window(Processor processor) {
    return (static_cast<std::uint64_t>(processor) + 1) << 32U;
}

}  // namespace stripesim::tile_register
