#pragma once

#include "float_order.hpp"

inline constexpr uint32_t FLOAT32_SIGN_MASK = 0x80000000;
inline constexpr uint32_t FLOAT32_EXPONENT_MASK = 0x7F800000;
inline constexpr uint32_t FLOAT32_MANTISSA_MASK = 0x007FFFFF;
inline constexpr uint32_t FLOAT32_MAGNITUDE_MASK = FLOAT32_EXPONENT_MASK | FLOAT32_MANTISSA_MASK;
inline constexpr uint32_t POS_INF_FLOAT32 = FLOAT32_EXPONENT_MASK;
inline constexpr uint32_t NEG_INF_FLOAT32 = FLOAT32_SIGN_MASK | POS_INF_FLOAT32;
inline constexpr uint32_t NAN_FLOAT32 = FLOAT32_MAGNITUDE_MASK;

/// IEEE 754's `>`: false if either is a NaN, and between the two zeros.
inline bool float32_greater(uint32_t f32_a, uint32_t f32_b) {
    const uint32_t a = f32_a & FLOAT32_MAGNITUDE_MASK;
    const uint32_t b = f32_b & FLOAT32_MAGNITUDE_MASK;
    if (a > POS_INF_FLOAT32 || b > POS_INF_FLOAT32 || (a | b) == 0) return false;
    return stripesim::float_order(f32_a) > stripesim::float_order(f32_b);
}
