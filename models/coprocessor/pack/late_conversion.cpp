#include "models/coprocessor/pack/late_conversion.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <string>

#include "models/coprocessor/state/instruction.hpp"

namespace stripesim::coprocessor::pack {
namespace {

/// Zero for an integer, and for a code that has no format.
std::uint32_t mantissa_width_of(DataFormat format) {
    using enum DataFormat;
    if (format == fp32) return 23;
    if (format == tf32 || format == fp16) return 10;
    if (format == bf16 || block_bits_of(format) != 0) return 7;
    return format == fp8 ? 2 : 0;
}

bool converts_late(DataFormat from, DataFormat to) {
    if (is_integer(from)) return from == to;
    if (from == DataFormat::fp32 && to == DataFormat::tf32) return false;
    return mantissa_width_of(from) != 0 && mantissa_width_of(to) != 0;
}

std::uint32_t to_e4m3(std::uint32_t x) {
    constexpr std::uint32_t lowest = (15 - 7) << 3;
    const std::uint32_t magnitude = (x & ~sign_bit) >> 20;
    return (x & sign_bit) >> 24 | (std::clamp(magnitude, lowest, lowest + 0x7F) - lowest);
}

/// The baseline x86-64 cannot shift each lane by its own count, so a float's exponent does the shifting.
std::int32_t shifted_down(std::int32_t value, std::int32_t places) {
    return static_cast<std::int32_t>(static_cast<float>(value) * std::bit_cast<float>((127 - places) << 23));
}

template <int Bits>
Block block_of(const Datums& datums) {
    std::uint8_t shared = 0;
    for (const std::uint32_t datum : datums) shared = std::max(shared, static_cast<std::uint8_t>(datum >> 7));

    std::array<std::uint8_t, column_count> coded;
    for (std::uint32_t column = 0; column < column_count; ++column) {
        const auto x = static_cast<std::int32_t>(datums[column]);
        const std::int32_t exponent = x >> 7 & 0xFF;
        const std::int32_t significand = (x & 0x7F) | (exponent != 0 ? 0x80 : 0);
        const std::int32_t rounded = (shifted_down(significand, std::min(shared - exponent, 8)) + 1) >> 1;
        // Rounding up to 128 does not raise the exponent, but stays at 127.
        const std::int32_t magnitude = (rounded - (rounded >> 7)) >> (8 - Bits);
        coded[column] = static_cast<std::uint8_t>(magnitude != 0 ? x >> 15 << (Bits - 1) | magnitude : 0);
    }

    Block block{.exponent = shared};
    for (std::uint32_t column = 0; column < column_count; ++column)
        block.bytes[column * Bits / 8] |= static_cast<std::uint8_t>(coded[column] << column * Bits % 8);
    return block;
}

}  // namespace

LateConversion::LateConversion(DataFormat from, DataFormat to, bool fp8_is_e4m3)
    : from_(from), to_(to), is_e4m3_(fp8_is_e4m3 && to == DataFormat::fp8) {
    if (!converts_late(from, to)) {
        undefined("packing data format " + std::to_string(static_cast<int>(from)) + " as data format " +
                  std::to_string(static_cast<int>(to)));
    }
    // BF16 may come with three more bits, which only the conversion to FP16 sees.
    if (from == DataFormat::bf16 && to != DataFormat::fp16) seen_bits_ = precision_mask(7);
    const bool narrows_exponent = is_e4m3_ || (has_short_exponent(to) && !has_short_exponent(from));
    flushes_denormals_ = !narrows_exponent && mantissa_width_of(to) < mantissa_width_of(from);
}

void LateConversion::apply(Datums& datums) const {
    change_each(datums, [seen = seen_bits_](std::uint32_t x) { return x & seen; });
    if (flushes_denormals_)
        change_each(datums, [](std::uint32_t x) { return (x & exponent_bits) != 0 ? x : 0; });

    const bool is_short = has_short_exponent(to_);
    if (is_short && !has_short_exponent(from_)) change_each(datums, narrow_exponent);
    if (!is_short && has_short_exponent(from_))
        change_each(datums,
                    [](std::uint32_t x) { return (x & exponent_bits) != 0 ? x + bias_difference : x; });

    if (is_e4m3_) return change_each(datums, to_e4m3);
    if (block_bits_of(to_) != 0) return change_each(datums, [](std::uint32_t x) { return x >> 16; });
    if (is_short) change_each(datums, [](std::uint32_t x) { return to_fp16(x) << 16; });
    change_each(datums, [unused = 32 - 8 * bytes_of(to_)](std::uint32_t x) { return x >> unused; });
}

Block make_block(const Datums& datums, std::uint32_t bits) {
    if (bits == 8) return block_of<8>(datums);
    return bits == 4 ? block_of<4>(datums) : block_of<2>(datums);
}

}  // namespace stripesim::coprocessor::pack
