#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "models/coprocessor/vector/instructions.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

/// SFPSTOCHRND rounds up where the 23 bits after the point reach these. It draws even if it needs no chance.
Lanes rounding_thresholds(Registers& r, const Operation& op) {
    const Lanes chance = r.draw();
    switch (op.instruction.field(21, r.is_blackhole ? 2 : 1)) {
        case 0: return broadcast(0x400000);
        case 2: return broadcast(mantissa_bits);
        default: return each([](std::uint32_t x) { return x & mantissa_bits; }, chance);
    }
}

Lanes shorten_mantissas(const Lanes& value, const Lanes& thresholds, int dropped) {
    const std::uint32_t step = 1U << dropped;
    const auto shorten = [=](std::uint32_t x, std::uint32_t threshold) {
        const std::uint32_t fraction = x & (step - 1);
        const std::uint32_t finite = x - fraction + (all_if(fraction >= threshold >> (23 - dropped)) & step);
        return merge(all_if(exponent_of(x) == 255), x & ~mantissa_bits, finite) & all_if(exponent_of(x) != 0);
    };
    return each(shorten, value, thresholds);
}

/// A signed result has odd modes, and one bit less of magnitude.
struct IntegerRange {
    IntegerRange(const Operation& op, int bits)
        : sign(op.has(1) ? sign_bit : 0), top((1U << (op.has(1) ? bits - 1 : bits)) - 1) {}

    /// `fixed` is x's magnitude, with 23 bits after the point.
    std::uint32_t fit(std::uint32_t x, std::uint64_t fixed, std::uint32_t threshold) const {
        const std::uint64_t whole = (fixed >> 23) + ((fixed & mantissa_bits) >= threshold ? 1 : 0);
        return whole == 0 ? 0 : (x & sign) | static_cast<std::uint32_t>(std::min<std::uint64_t>(whole, top));
    }

    std::uint32_t sign;
    std::uint32_t top;
};

Lanes floats_to_integers(const Lanes& value, const Lanes& thresholds, IntegerRange range) {
    const auto convert = [=](std::uint32_t x, std::uint32_t threshold) {
        // Below a half there is no rounding up, even by chance.
        if (exponent_of(x) < 126) return 0U;
        const std::uint64_t digits = hidden_bit | (x & mantissa_bits);
        return range.fit(x, digits << std::min(exponent_of(x) - 126, 17U) >> 1, threshold);
    };
    return each(convert, value, thresholds);
}

Lanes scale_integers(const Lanes& value, const Lanes& places, const Lanes& thresholds, IntegerRange range) {
    const auto scale = [=](std::uint32_t x, std::uint32_t by, std::uint32_t threshold) {
        return range.fit(x, std::uint64_t{x & ~sign_bit} << 23 >> (by & 31), threshold);
    };
    return each(scale, value, places, thresholds);
}

std::uint32_t cast_by_chance(std::uint32_t x, std::uint32_t chance) {
    const std::uint32_t magnitude = x & ~sign_bit;
    if (magnitude == 0) return x;
    const auto zeros = static_cast<std::uint32_t>(std::countl_zero(magnitude));
    const std::uint32_t digits = magnitude << zeros;
    const std::uint32_t below = (x & sign_bit) | (158 - zeros) << 23 | (digits >> 8 & mantissa_bits);
    return (digits & 0xFE) > (chance >> 9 & 0xFE) ? below + 1 : below;
}

/// SFPARECIP.md's table holds the reciprocal of the middle of each of 128 intervals, to the nearest seven
/// bits.
constexpr auto reciprocal_mantissas = [] {
    std::array<std::uint32_t, 128> table{};
    for (std::uint32_t interval = 0; interval < table.size(); ++interval) {
        const std::uint32_t middle = 257 + 2 * interval;
        table[interval] = ((65536 + middle / 2) / middle - 128) << 16;
    }
    return table;
}();

std::uint32_t rough_reciprocal(std::uint32_t magnitude) {
    const std::uint32_t exponent = exponent_of(magnitude);
    if (exponent == 0) return exponent_bits;
    if (exponent >= 253) return 0;
    return (253 - exponent) << 23 | reciprocal_mantissas[magnitude >> 16 & 0x7F];
}

/// From 1/64 to 2, SFPARECIP.md's table is the exponential of the upper half, cut to BF16. The lower half
/// stays.
std::uint32_t rough_exponential(std::uint32_t magnitude) {
    if (exponent_of(magnitude) == 0) return bits_of(1);
    const float x = std::bit_cast<float>(magnitude & 0xFFFF0000);
    const float power = x < 1.0F / 64 ? 1 + 1.0F / 128 : x < 2 ? std::exp(x) : 4;
    return merge(0xFFFF, magnitude, bits_of(power));
}

}  // namespace

Lanes cast(Registers& registers, const Operation& op) {
    if (op.has(1)) return each(cast_by_chance, registers[op.c], registers.draw());
    const auto nearest = [](std::uint32_t x) {
        return (x & sign_bit) | bits_of(static_cast<float>(static_cast<std::int32_t>(x & ~sign_bit)));
    };
    return each(nearest, registers[op.c]);
}

Lanes narrow(Registers& registers, const Operation& op) {
    const Lanes& value = registers[op.c];
    const Lanes thresholds = rounding_thresholds(registers, op);
    switch (op.mode & 6) {
        case 0: return shorten_mantissas(value, thresholds, op.has(1) ? 16 : 13);
        case 4: {
            const Lanes places = op.has(8) ? broadcast(op.instruction.field(16, 5)) : registers[op.b];
            return scale_integers(value, places, thresholds, {op, 8});
        }
        default: return floats_to_integers(value, thresholds, {op, op.has(4) ? 16 : 8});
    }
}

Lanes approximate(const Registers& registers, const Operation& op) {
    const auto estimate = [mode = op.mode](std::uint32_t x, std::uint32_t condition) {
        const std::uint32_t magnitude = x & ~sign_bit;
        if (mode == 1) return is_negative(condition) ? rough_reciprocal(magnitude) : x;
        return (x & sign_bit) | (mode == 0 ? rough_reciprocal(magnitude) : rough_exponential(magnitude));
    };
    return each(estimate, registers[op.c], registers[op.b]);
}

}  // namespace stripesim::coprocessor::sfpu
