#pragma once

#include <array>
#include <cstdint>

#include "models/coprocessor/state/data_format.hpp"
#include "models/coprocessor/state/dst.hpp"

namespace stripesim::coprocessor::pack {

/// A row on its way through a packer. A float has its sign, exponent and mantissa where FP32 has them, though
/// a five-bit exponent keeps its own bias. An integer of any width starts at the top bit.
using Datums = std::array<std::uint32_t, column_count>;

inline constexpr std::uint32_t sign_bit = 0x80000000;
inline constexpr std::uint32_t exponent_bits = 0x7F800000;
inline constexpr std::uint32_t mantissa_bits = 0x007FFFFF;
/// What a datum gains when its exponent goes from five bits to eight.
inline constexpr std::uint32_t bias_difference = (127U - 15U) << 23;
/// FP16 has no infinity, and saturates at this.
inline constexpr std::uint32_t largest_fp16 = 0x7FFFU << 13;

constexpr std::uint32_t from_fp16(std::uint32_t x) { return (x & 0x8000) << 16 | (x & 0x7FFF) << 13; }
constexpr std::uint32_t to_fp16(std::uint32_t x) { return (x >> 16 & 0x8000) | (x >> 13 & 0x7FFF); }

/// Keeps the sign and this many bits of mantissa.
constexpr std::uint32_t precision_mask(std::uint32_t bits) { return ~(mantissa_bits >> bits); }

/// From eight exponent bits to five. What lands on exponent zero keeps its mantissa, as on a card.
constexpr std::uint32_t narrow_exponent(std::uint32_t x) {
    const std::uint32_t magnitude = x & ~sign_bit;
    const std::uint32_t rebiased = magnitude < bias_difference ? 0 : magnitude - bias_difference;
    return (x & sign_bit) | (rebiased > largest_fp16 ? largest_fp16 : rebiased);
}

template <class Function>
void change_each(Datums& datums, Function function) {
    for (std::uint32_t& datum : datums) datum = function(datum);
}

/// As the address generators count: one for every block format.
constexpr std::uint32_t bytes_of(DataFormat format) {
    const auto size_code = static_cast<std::uint32_t>(format) & 3;
    return size_code < 2 ? 4U >> size_code : 1;
}

/// The bits of one datum of a block format, and zero for any other.
constexpr std::uint32_t block_bits_of(DataFormat format) {
    using enum DataFormat;
    if (format == bfp8 || format == bfp8a) return 8;
    if (format == bfp4 || format == bfp4a) return 4;
    return format == bfp2 || format == bfp2a ? 2 : 0;
}

constexpr bool is_integer(DataFormat format) {
    return format == DataFormat::int32 || format == DataFormat::int16 || format == DataFormat::int8;
}

constexpr bool has_short_exponent(DataFormat format) {
    using enum DataFormat;
    return format == fp16 || format == fp8 || format == bfp8a || format == bfp4a || format == bfp2a;
}

}  // namespace stripesim::coprocessor::pack
