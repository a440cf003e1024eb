#pragma once

#include "float_order.hpp"

inline constexpr uint16_t BFLOAT16_SIGN_MASK = 0x8000;
inline constexpr uint16_t POS_INF_BFLOAT16 = 0x7F80;
inline constexpr uint16_t NEG_INF_BFLOAT16 = BFLOAT16_SIGN_MASK | POS_INF_BFLOAT16;
inline constexpr uint16_t NAN_BFLOAT16 = 0x7FFF;

inline float bf16_to_fp32(uint16_t bf16) { return __builtin_bit_cast(float, uint32_t{bf16} << 16); }

inline uint16_t fp32_to_bf16_truncate(float x) { return __builtin_bit_cast(uint32_t, x) >> 16; }

/// Rounds to nearest, and ties to even. As in tt-metal, a NaN is rounded like any other pattern of bits.
inline uint16_t fp32_to_bf16(float x) {
    const auto bits = __builtin_bit_cast(uint32_t, x);
    return (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
}

struct FloatBits {
    uint16_t high16;
    uint16_t low16;

    explicit FloatBits(float value)
        : high16(fp32_to_bf16_truncate(value)), low16(__builtin_bit_cast(uint32_t, value) & 0xFFFF) {}
};

/// Unlike `float32_greater`, this takes +0 for greater than -0, and a NaN for lying beyond its sign's
/// infinity.
inline bool bfloat16_greater(uint16_t bf16_a, uint16_t bf16_b) {
    return stripesim::float_order(uint32_t{bf16_a} << 16) > stripesim::float_order(uint32_t{bf16_b} << 16);
}
