#pragma once

#include <cstdint>
#include <optional>

#include "models/riscv/hart.hpp"

namespace stripesim {

inline constexpr std::uint32_t wall_clock_low = 0xFFB121F0;

/// What the access reads, if it is to the tile's cycle counter.
std::optional<std::uint32_t> read_wall_clock(const Access& access);

struct Skip {
    Cycle cycles = 0;
    std::uint64_t instructions = 0;
};

/// For a core that is about to read the clock in a polling loop: the whole turns that it would spend before
/// its deadline, and before `last_cycle`. None if the loop looks at anything but the clock.
Skip skippable_clock_wait(const Hart& hart, Cycle last_cycle);

}  // namespace stripesim
