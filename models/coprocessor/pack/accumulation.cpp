#include "models/coprocessor/pack/accumulation.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>

#include "models/coprocessor/pack/datums.hpp"
#include "models/coprocessor/state/instruction.hpp"
#include "models/support/host_simd.hpp"

namespace stripesim::coprocessor::pack {
namespace {

/// Unlike `?:`, it never becomes a branch.
std::uint32_t choose(bool condition, std::uint32_t chosen, std::uint32_t other) {
    return other ^ ((chosen ^ other) & -std::uint32_t{condition});
}

std::uint32_t without_denormal(std::uint32_t x) { return (x & exponent_bits) != 0 ? x : x & sign_bit; }

std::uint32_t add_fp32(std::uint32_t old, std::uint32_t datum) {
    const float sum =
        std::bit_cast<float>(without_denormal(old)) + std::bit_cast<float>(without_denormal(datum));
    return std::isnan(sum) ? 0x7FC00000 : without_denormal(std::bit_cast<std::uint32_t>(sum));
}

/// A 16-bit float whose highest exponent is an ordinary one, and whose denormals are zero.
template <int MantissaWidth>
struct Half {
    static constexpr int dropped = 52 - MantissaWidth;
    static constexpr std::uint64_t rebias = std::uint64_t{1024 - (1 << (14 - MantissaWidth))} << 52;

    static double value_of(std::uint64_t x) {
        const std::uint64_t magnitude = x & 0x7FFF;
        const std::uint64_t widened =
            ((magnitude << dropped) + rebias) & -std::uint64_t{magnitude >> MantissaWidth != 0};
        return std::bit_cast<double>(x >> 15 << 63 | widened);
    }
    /// Ties go to even. The result may be too large for the format; the sum must not be too small for it.
    static std::uint32_t magnitude_of(double sum) {
        const std::uint64_t bits = std::bit_cast<std::uint64_t>(std::fabs(sum)) - rebias;
        const std::uint64_t nearly_half = (std::uint64_t{1} << (dropped - 1)) - 1;
        return static_cast<std::uint32_t>((bits + nearly_half + (bits >> dropped & 1)) >> dropped);
    }
};

std::uint32_t add_bf16(std::uint32_t old, std::uint32_t datum) {
    constexpr std::uint32_t infinity = 0x7F80;
    const double sum = Half<7>::value_of(old) + Half<7>::value_of(datum);
    const auto high_word = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(sum) >> 32);
    const bool is_normal = (high_word & ~sign_bit) >= (1023 - 126) << 20;
    const std::uint32_t finite =
        (high_word >> 16 & 0x8000) | choose(is_normal, std::min(Half<7>::magnitude_of(sum), infinity), 0);
    return choose((datum & 0x7FFF) == infinity, choose((old ^ datum) == 0x8000, 0x7FC0, datum),
                  choose((old & 0x7FFF) >= infinity, (old & 0x8000) | infinity, finite));
}

/// The adder's exponent wraps round, so some of the smallest sums come out as the largest.
std::uint32_t add_fp16(std::uint32_t old, std::uint32_t datum) {
    constexpr std::uint32_t largest = 0x7FFF;
    const double sum = Half<10>::value_of(old) + Half<10>::value_of(datum);
    const std::uint32_t sign = std::signbit(sum) ? 0x8000 : 0;
    if (sum == 0) return (old & largest) >> 10 >= 30 ? largest : sign;
    if (std::fabs(sum) >= 0x1p-14) return sign | std::min(Half<10>::magnitude_of(sum), largest);
    return std::fabs(sum) >= 0x1p-15 ? sign : sign | largest;
}

/// Sign and magnitude, saturating. On Blackhole a saturated term stays so, like an infinity.
template <std::uint32_t Largest, Generation Design>
std::uint32_t add_integers(std::uint32_t old, std::uint32_t datum) {
    const auto value_of = [](std::uint32_t x) { return x > Largest ? -std::int64_t{x & Largest} : x; };
    const std::int64_t sum = value_of(old) + value_of(datum);
    if constexpr (Design == Generation::blackhole) {
        if ((datum & Largest) == Largest) return datum;
        if ((old & Largest) == Largest) return old;
    } else if (sum == -1 - std::int64_t{Largest}) {
        return 0;
    }
    const auto magnitude = static_cast<std::uint32_t>(std::min<std::int64_t>(sum < 0 ? -sum : sum, Largest));
    return sum < 0 ? Largest + 1 + magnitude : magnitude;
}

std::uint32_t add_bytes(std::uint32_t old, std::uint32_t datum) { return std::min(old + datum, 255U); }

template <class Word, std::uint32_t (*Add)(std::uint32_t, std::uint32_t)>
void add_each(std::span<std::uint8_t> l1, std::span<const std::uint8_t> packed) {
    vectorised([=] {
        std::array<Word, 16 / sizeof(Word)> sums;
        std::array<Word, 16 / sizeof(Word)> datums;
        for (std::size_t at = 0; at < packed.size(); at += sizeof sums) {
            std::memcpy(sums.data(), &l1[at], sizeof sums);
            std::memcpy(datums.data(), &packed[at], sizeof sums);
#pragma GCC unroll 1
            for (std::size_t word = 0; word < sums.size(); ++word)
                sums[word] = static_cast<Word>(Add(sums[word], datums[word]));
            std::memcpy(&l1[at], sums.data(), sizeof sums);
        }
    });
}

}  // namespace

void overwrite(std::span<std::uint8_t> l1, std::span<const std::uint8_t> packed) {
    std::memcpy(l1.data(), packed.data(), packed.size());
}

Store accumulator_of(Generation generation, DataFormat format, bool is_unsigned) {
    using enum Generation;
    if (format == DataFormat::bf16) return add_each<std::uint16_t, add_bf16>;
    if (format == DataFormat::fp16) return add_each<std::uint16_t, add_fp16>;
    if (generation == blackhole) {
        if (block_bits_of(format) != 0) undefined("accumulating a block format in L1");
        if (format == DataFormat::int32) return add_each<std::uint32_t, add_integers<0x7FFFFFFF, blackhole>>;
        if (format == DataFormat::int8 && is_unsigned) return add_each<std::uint8_t, add_bytes>;
        if (format == DataFormat::int8) return add_each<std::uint8_t, add_integers<0x7F, blackhole>>;
    }
    if (format == DataFormat::int32) return add_each<std::uint32_t, add_integers<0x7FFFFFFF, wormhole>>;
    // A card takes every four bytes of any other format for an FP32 number.
    return add_each<std::uint32_t, add_fp32>;
}

}  // namespace stripesim::coprocessor::pack
