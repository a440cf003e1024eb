#pragma once

#include "float_order.hpp"

inline float bf16_to_fp32(uint16_t bf16) { return __builtin_bit_cast(float, uint32_t{bf16} << 16); }

inline uint16_t fp32_to_bf16_truncate(float x) { return __builtin_bit_cast(uint32_t, x) >> 16; }

/// Rounds to nearest, and ties to even.
inline uint16_t fp32_to_bf16(float x) {
    const auto bits = __builtin_bit_cast(uint32_t, x);
    if ((bits & 0x7FFFFFFF) > 0x7F800000) return bits >> 16 | 0x40;  // a NaN must not round to infinity
    return (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

inline bool bfloat16_greater(uint16_t bf16_a, uint16_t bf16_b) {
    return stripesim::float_order(uint32_t{bf16_a} << 16) > stripesim::float_order(uint32_t{bf16_b} << 16);
}
