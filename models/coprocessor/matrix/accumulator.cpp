#include "models/coprocessor/matrix/accumulator.hpp"

#include <bit>

#include "models/support/host_simd.hpp"

namespace stripesim::coprocessor::matrix {
namespace {

/// The place of the highest 1. Clearing the bit below it keeps the conversion from rounding up.
std::int32_t highest_bit(std::int32_t value) {
    return (std::bit_cast<std::int32_t>(static_cast<float>((value & ~(value >> 1)) | 1)) >> 23) - 127;
}

/// A format of Dst, by its number of mantissa bits. Its significands have 23 fractional bits.
template <int Mantissa>
struct DstFloat {
    static constexpr bool is_fp16 = Mantissa == 10;
    static constexpr std::int32_t exponent_mask = is_fp16 ? 0x1F : 0xFF;
    /// In IEEE's order: infinity, or FP16's greatest number.
    static constexpr std::int32_t greatest = is_fp16 ? 0x7FFF : 0xFF << Mantissa;
    /// A narrow Dst's adder has only ten fractional bits.
    static constexpr std::int32_t unused_bits = Mantissa == 23 ? 0 : 13;

    static Term decode(std::uint32_t stored) {
        const std::uint32_t mantissa =
            is_fp16 ? stored >> 8 & 0x7FE000 : (stored >> 8 & 0x7F0000) | (stored & 0xFFFF);
        const std::int32_t exponent = static_cast<std::int32_t>(stored >> 16) & exponent_mask;
        const auto magnitude = static_cast<std::int32_t>(exponent == 0 ? 0 : mantissa | 0x800000);
        return {stored >> 31 != 0 ? -magnitude : magnitude, exponent};
    }

    static std::uint32_t encode(std::int32_t sum, std::int32_t exponent) {
        const std::int32_t magnitude = std::abs(sum);
        const std::int32_t top = highest_bit(magnitude);
        const std::int32_t rounded = shift_ties_up(magnitude << (28 - top), 28 - Mantissa);
        // The leading 1 of `rounded` adds to the exponent, as does a carry out of it. `excess` is the
        // result's bits less two steps of exponent, so that it cannot overflow.
        const std::int32_t biased = std::min(exponent + top - 24, 254) * (1 << Mantissa);
        const std::int32_t excess = biased - (1 << Mantissa) + (rounded - (1 << Mantissa));
        const auto bits =
            static_cast<std::uint32_t>(std::min(excess, greatest - (2 << Mantissa)) + (2 << Mantissa));
        const std::uint32_t stored = is_fp16 ? (bits & 0x3FF) << 21 | (bits >> 10 & 0x1F) << 16
                                             : layout::fp32_to_dst(bits << (23 - Mantissa));
        const bool is_zero = (sum == 0) | (excess < -(1 << Mantissa));
        return (stored | (static_cast<std::uint32_t>(sum) & 0x80000000)) &
               static_cast<std::uint32_t>(~mask_if(is_zero));
    }
};

/// Gives a lane's sum the exponent that it has in Dst.
Term rebias(const Lanes& lanes, std::size_t at, std::int32_t offset) {
    const std::int32_t exponent = lanes.exponents[at] + offset;
    const std::int32_t sum = lanes.sums[at];
    const bool is_in_range = static_cast<std::uint32_t>(exponent - 1) < 511;
    return {is_in_range ? sum : 0, is_in_range ? exponent : 0};
}

template <class Format>
void accumulate_as(const Controls& controls, const Lanes& first, const Lanes& second, std::size_t count,
                   Block& dst) {
    constexpr std::int32_t unused = Format::unused_bits;
    const auto lower_bits = static_cast<std::int32_t>((controls.phase & 1) * 5 + (controls.phase >> 1) * 7);
    const std::int32_t offset = (Format::is_fp16 ? 15 : 127) - 2 * bias_of(controls) - lower_bits;
    // Wormhole normalises a sum of -1 in the last place wrongly.
    const std::int32_t erratum = controls.is_wormhole && unused == 0 ? (1 << 27) - 1 : 0;
    for (std::size_t at = 0; at < count; ++at) {
        const Term x = rebias(first, at, offset);
        const Term y = rebias(second, at, offset);
        const Term old = Format::decode(dst[at]);
        const std::int32_t exponent = std::max(std::max(x.exponent, y.exponent), old.exponent);
        const std::int32_t sum = (shift_ties_up(x.value << (13 - unused), exponent - x.exponent) +
                                  shift_ties_up(y.value << (13 - unused), exponent - y.exponent) +
                                  shift_ties_away(old.value, exponent - old.exponent + unused))
                                 << unused;
        dst[at] = Format::encode(sum - (erratum & mask_if(sum == -1)), exponent);
    }
}

void accumulate_in_format(const Controls& controls, const Lanes& first, const Lanes& second,
                          std::size_t count, Block& __restrict dst) {
    if (controls.precision.is_wide) return accumulate_as<DstFloat<23>>(controls, first, second, count, dst);
    if (controls.precision.style == Style::fp16)
        return accumulate_as<DstFloat<10>>(controls, first, second, count, dst);
    accumulate_as<DstFloat<7>>(controls, first, second, count, dst);
}

}  // namespace

void accumulate(const Controls& controls, const Lanes& first, const Lanes& second, std::size_t count,
                Block& dst) {
    vectorised([&] { accumulate_in_format(controls, first, second, count, dst); });
}

}  // namespace stripesim::coprocessor::matrix
