#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/coprocessor/vector/lanes.hpp"

namespace stripesim::coprocessor::sfpu {

/// The LReg that only macros can reach.
inline constexpr std::uint32_t staging_lreg = 16;

constexpr bool is_writable(std::uint32_t lreg) { return lreg < 8 || lreg == staging_lreg; }

/// What LRegs 11 to 14 hold after a reset: -1, 1/512, -0.67487759 and -0.34484843.
inline constexpr std::array<std::uint32_t, 4> default_constants{0xBF800000, 0x3B000000, 0xBF2CC4C7,
                                                                0xBEB08FF9};

/// A lane runs if its flag is set, or if it does not use its flag.
struct Condition {
    LaneMask flags = 0;
    LaneMask in_use = 0;

    LaneMask passing() const { return flags | ~in_use; }
};

/// LaneConfig, as the lanes that have each of its bits set.
struct LaneModes {
    LaneMask fp16_has_infinity = 0;
    LaneMask backdoor_closed = 0;
    LaneMask swaps_indices = 0;
    LaneMask loads_indices = 0;
    LaneMask stores_blocked = 0;
    LaneMask loads_blocked = 0;
    LaneMask loads_odd_columns = 0;
    LaneMask stores_odd_columns = 0;
    LaneMask swaps_reversed = 0;
    LaneMask masked_rows = 0;
    /// BLOCK_DEST_MOV, by Dst's column. It is the matrix unit that heeds it.
    std::uint32_t unmoved_columns = 0;
};

/// SFPCONFIG's numbers for the words that it writes.
namespace setting {
inline constexpr std::uint32_t first_template = 0;
inline constexpr std::uint32_t first_sequence = 4;
inline constexpr std::uint32_t macro_options = 8;
inline constexpr std::uint32_t lane_config = 15;
}  // namespace setting

struct Write {
    std::uint32_t lreg;
    LaneMask lanes;
    Lanes value;
};

/// All that the vector unit's instructions keep, as it is after a reset.
struct Registers {
    explicit Registers(bool blackhole);

    const Lanes& operator[](std::uint32_t lreg) const { return lregs[lreg]; }
    LaneMask enabled() const { return condition.passing() & ~modes.masked_rows; }

    /// Does nothing to a constant LReg.
    void write(std::uint32_t lreg, const Lanes& value, LaneMask lanes);
    void write(std::uint32_t lreg, const Lanes& value) { write(lreg, value, enabled()); }
    /// Of the enabled lanes.
    void set_flags(LaneMask flags) { condition.flags = merge(enabled(), flags, condition.flags); }

    void seed(std::uint32_t value);
    /// Each lane's random number. The enabled lanes go on to their next.
    Lanes draw();

    bool is_blackhole;
    alignas(64) std::array<Lanes, 17> lregs{};
    /// While sub-units run side by side, their writes wait here, so that none sees another's.
    std::vector<Write>* held_writes = nullptr;

    Condition condition;
    std::array<Condition, 8> stack{};
    std::uint32_t stack_depth = 0;

    /// By `setting`. The four rows of lanes always agree.
    std::array<Lanes, 16> settings{};
    LaneModes modes;

    Lanes random{};
    /// What SFPSHFT2 last rotated. On Wormhole, its shift across lanes lets this in where zeros should come.
    Lanes last_rotated{};
};

}  // namespace stripesim::coprocessor::sfpu
