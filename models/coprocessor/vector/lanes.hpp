#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace stripesim::coprocessor::sfpu {

/// The lanes are a grid of four rows of eight.
inline constexpr std::uint32_t lane_count = 32;
inline constexpr std::uint32_t row_length = 8;
using Lanes = std::array<std::uint32_t, lane_count>;

/// Bit n is lane n.
using LaneMask = std::uint32_t;
inline constexpr LaneMask all_lanes = 0xFFFFFFFF;

constexpr LaneMask all_if(bool condition) { return condition ? all_lanes : 0; }

/// The value of `of` for each lane's number.
template <class Function>
constexpr Lanes generate(Function of) {
    Lanes result;
    for (std::uint32_t lane = 0; lane < lane_count; ++lane) result[lane] = of(lane);
    return result;
}

template <class Function, class... Inputs>
constexpr Lanes each(Function of, const Inputs&... inputs) {
    return generate([&](std::uint32_t lane) { return of(inputs[lane]...); });
}

constexpr Lanes broadcast(std::uint32_t value) {
    return generate([=](std::uint32_t) { return value; });
}

/// A table, because a shift by the lane's number does not vectorise on every host.
inline constexpr Lanes lane_bits = generate([](std::uint32_t lane) { return 1U << lane; });

template <class Predicate, class... Inputs>
LaneMask lanes_where(Predicate holds, const Inputs&... inputs) {
    LaneMask mask = 0;
    for (std::uint32_t lane = 0; lane < lane_count; ++lane)
        mask |= lane_bits[lane] & all_if(holds(inputs[lane]...));
    return mask;
}

/// The bits of `chosen` where `mask` is set, and elsewhere those of `other`.
constexpr std::uint32_t merge(std::uint32_t mask, std::uint32_t chosen, std::uint32_t other) {
    return (chosen & mask) | (other & ~mask);
}

inline Lanes select(LaneMask mask, const Lanes& chosen, const Lanes& other) {
    return generate([&](std::uint32_t lane) {
        return merge(all_if((mask & lane_bits[lane]) != 0), chosen[lane], other[lane]);
    });
}

inline constexpr std::uint32_t sign_bit = 0x80000000;
inline constexpr std::uint32_t exponent_bits = 0x7F800000;
inline constexpr std::uint32_t mantissa_bits = 0x007FFFFF;
inline constexpr std::uint32_t hidden_bit = 0x00800000;

constexpr std::uint32_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }
constexpr std::uint32_t exponent_of(std::uint32_t x) { return x >> 23 & 0xFF; }
constexpr bool is_negative(std::uint32_t x) { return (x & sign_bit) != 0; }

/// From two's complement to sign and magnitude, or back. The lowest integer and -0 become each other.
constexpr std::uint32_t other_integer_form(std::uint32_t x) { return is_negative(x) ? sign_bit | -x : x; }

/// The lanes where `x < y`, for floats or sign-magnitude integers. -0 is below 0, and NaNs are at the ends.
inline LaneMask lanes_below(const Lanes& x, const Lanes& y) {
    const auto rank = [](std::uint32_t v) {
        return static_cast<std::int32_t>(v ^ all_if(is_negative(v)) >> 1);
    };
    return lanes_where([=](std::uint32_t left, std::uint32_t right) { return rank(left) < rank(right); }, x,
                       y);
}

/// FP16's fields in FP32's places, with no special case for any exponent.
constexpr std::uint32_t widen_fp16(std::uint32_t x) {
    return (x & 0x8000) << 16 | ((x & 0x7FFF) + (112 << 10)) << 13;
}

}  // namespace stripesim::coprocessor::sfpu
