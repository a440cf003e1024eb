#include <array>

#include "models/coprocessor/matrix/instructions.hpp"

namespace stripesim::coprocessor::matrix {
namespace {

/// GMPOOL compares keys: a sign, above nine bits of twice-biased exponent and ten of mantissa.
constexpr std::uint32_t key_sign = 1U << 19;
constexpr std::uint32_t least_key = 2 * key_sign - 1;

std::int32_t rank_of(std::uint32_t key) {
    const auto magnitude = static_cast<std::int32_t>(key & (key_sign - 1));
    return (key & key_sign) != 0 ? -magnitude : magnitude;
}

/// `int8` stands for Dst's 32-bit integers.
Style pooled_style(Precision precision, bool finds_index) {
    if (precision.style == Style::int8 || (precision.style == Style::tf32 && finds_index)) return Style::int8;
    if (!precision.is_wide || finds_index) return precision.style == Style::fp16 ? Style::fp16 : Style::bf16;
    if (precision.style == Style::fp16) unmodelled("FP16 data with a 32-bit Dst");
    return Style::tf32;
}

std::uint32_t key_from_dst(std::uint32_t stored, Style style) {
    const std::uint32_t sign = stored >> 12 & key_sign;
    if (style == Style::int8) return sign | (layout::dst_to_fp32(stored) & (key_sign - 1));
    if (style == Style::fp16) return sign | ((stored >> 16 & 0x1F) + 15) << 10 | (stored >> 21 & 0x3FF);
    const std::uint32_t bits = layout::dst_to_fp32(stored) >> 13 & (style == Style::tf32 ? 0x3FFFF : 0x3FFF8);
    return sign | (bits + (127 << 10));
}

/// An exponent that scaling took out of range wraps.
std::uint32_t key_to_dst(std::uint32_t key, Style style) {
    const std::uint32_t sign = (key & key_sign) << 12;
    if (style == Style::int8) return sign | (key & 0x1FFF);
    if ((key >> 10 & (style == Style::fp16 ? 0x3F : 0x1FF)) == 0) return 0;
    if (style == Style::fp16)
        return sign | std::uint32_t{layout::fp16_to_dst((key - (15 << 10)) & 0x7FFF)} << 16;
    return sign |
           layout::fp32_to_dst(((key - (127 << 10)) & (style == Style::tf32 ? 0x3FFFF : 0x3FFF8)) << 13);
}

/// A row of SrcA times the power of two in a datum of SrcB, whose zero leaves the row out.
Src::Row scaled_keys(const Src::Row& row, std::uint32_t scale, Style style) {
    Src::Row keys;
    keys.fill(least_key);
    if ((scale & 0xFF) == 0) return keys;
    const std::uint32_t mantissa_bits = style == Style::bf16 ? 0x3F8 : 0x3FF;
    std::uint32_t exponent_bits = style == Style::fp16 ? 0x1F : 0xFF;
    if (style == Style::int8) exponent_bits = 0;
    for (std::uint32_t column = 0; column < column_count; ++column) {
        const std::uint32_t datum = row[column];
        const std::uint32_t exponent = (datum & exponent_bits) + (scale & exponent_bits);
        const std::uint32_t key = (datum << 1 & key_sign) | exponent << 10 | (datum >> 8 & mantissa_bits);
        keys[column] = (datum & 0xFF) == 0 ? 0 : key;
    }
    return keys;
}

/// With an index, each datum's bits 8 to 11 count the instructions that have pooled into it.
std::uint32_t next_pass(std::uint32_t stored) { return (stored + 0x100) & 0xF00; }

struct Maxima {
    Src::Row keys;
    Src::Row indices;
};

/// Only the first eight rows have an index, and their order decides ties.
void pool_rows(const Step& step, Style style, const Dst::Row32& old, Maxima& maxima) {
    constexpr std::array<std::uint32_t, column_count> order{4, 5, 6,  7,  0,  1,  2,  3,
                                                            8, 9, 10, 11, 12, 13, 14, 15};
    const Src::Row& scales = step.src_row(src_b, step.rwc.src_b.value & ~7U);
    for (const std::uint32_t row : order) {
        const Src::Row keys =
            scaled_keys(step.src_row(src_a, (step.rwc.src_a.value & ~15U) + row), scales[row], style);
#pragma GCC unroll 1
        for (std::uint32_t column = 0; column < column_count; ++column) {
            const bool wins = rank_of(keys[column]) >= rank_of(maxima.keys[column]);
            const std::uint32_t index =
                row < 8 ? next_pass(old[column]) >> 4 | row * 3 % 8 : maxima.indices[column];
            maxima.keys[column] = wins ? keys[column] : maxima.keys[column];
            maxima.indices[column] = wins ? index : maxima.indices[column];
        }
    }
}

}  // namespace

MatrixWork pool_maxima(const Step& step) {
    if (!step.instruction.flag(19)) unmodelled("a pool of one row (DIM_1X16)");
    const bool finds_index = step.instruction.flag(14);
    const Precision precision = step.arithmetic_precision();
    const Style style = pooled_style(precision, finds_index);
    const std::uint32_t first = step.dst_row() & ~3U;

    Dst::Row32 data = step.read_dst(first, precision.is_wide, ~0U);
    Maxima maxima;
    for (std::uint32_t column = 0; column < column_count; ++column) {
        maxima.keys[column] = key_from_dst(data[column], style);
        maxima.indices[column] = data[column] & 0xFF;
    }
    pool_rows(step, precision.style, data, maxima);
    for (std::uint32_t column = 0; column < column_count; ++column) {
        const std::uint32_t index = finds_index ? next_pass(data[column]) | maxima.indices[column] : 0;
        data[column] =
            index | (finds_index && style == Style::int8 ? 0 : key_to_dst(maxima.keys[column], style));
    }
    step.write_dst(first, precision.is_wide, data);

    for (std::uint32_t row = first + 1; row < first + 4; ++row) {
        data = finds_index ? step.read_dst(row, precision.is_wide, ~0U) : Dst::Row32{};
        for (std::uint32_t& datum : data) datum = finds_index ? next_pass(datum) : 0;
        step.write_dst(row, precision.is_wide, data);
    }
    return {MatrixWork::Kind::multiply, block_of(first), block_of(first)};
}

}  // namespace stripesim::coprocessor::matrix
