#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "models/coprocessor/matrix/datapath.hpp"

// The floating-point loops are free of branches, for GCC to vectorise.
namespace stripesim::coprocessor::matrix {

/// A signed fixed-point number, and its biased exponent.
struct Term {
    std::int32_t value;
    std::int32_t exponent;
};

/// For each datum of a block, one lane's sum, with ten fractional bits, and its greatest sum of exponents.
struct alignas(64) Lanes {
    std::array<std::int32_t, block_size> sums;
    std::array<std::int32_t, block_size> exponents;
};

inline std::int32_t bias_of(const Controls& controls) {
    return controls.precision.style == Style::fp16 ? 15 : 127;
}

/// All ones or all zeros. GCC makes a branch of a choice that leads to floating point, and then gives up.
inline std::int32_t mask_if(bool condition) { return -static_cast<std::int32_t>(condition); }

/// Divides by a power of two, to nearest with ties upwards.
inline std::int32_t shift_ties_up(std::int32_t value, std::int32_t places) {
    return ((value * 2 >> std::min(places, 31)) + 1) >> 1;
}

inline std::int32_t shift_ties_away(std::int32_t value, std::int32_t places) {
    const std::int32_t magnitude = shift_ties_up(std::abs(value), places);
    return value < 0 ? -magnitude : magnitude;
}

/// Adds two lanes to each of the first `count` data of `dst`, and rounds once.
void accumulate(const Controls& controls, const Lanes& first, const Lanes& second, std::size_t count,
                Block& dst);

}  // namespace stripesim::coprocessor::matrix
