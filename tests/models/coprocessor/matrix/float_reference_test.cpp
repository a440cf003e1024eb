#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <span>

#include "tests/models/coprocessor/matrix/matrix_rig.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::coprocessor {
namespace {

/// The rule of MatrixUnitArithmetic.md for one datum, in doubles, which hold every step of it exactly.
struct PlainFpu {
    /// A value, and the power of two that the hardware aligns it by.
    struct Number {
        double value = 0;
        int power = 0;
    };

    bool is_wormhole;
    bool is_fp16;
    bool is_wide;
    std::uint32_t phase;

    int src_bias() const { return is_fp16 ? 15 : 127; }
    int dst_bias() const { return is_fp16 && !is_wide ? 15 : 127; }
    int mantissa_bits() const { return is_wide ? 23 : (is_fp16 ? 10 : 7); }

    static double round_away(double value, int place) {
        return std::ldexp(std::round(std::ldexp(value, -place)), place);
    }
    static double round_up(double value, int place) {
        return std::ldexp(std::floor(std::ldexp(value, -place) + 0.5), place);
    }

    /// Only the chosen bits of the significand.
    Number read(std::uint32_t datum, std::uint32_t bits) const {
        if ((datum & 0xFF) == 0) return {0, -1000};
        const int power = static_cast<int>(datum & 0xFF) - src_bias();
        const double magnitude = std::ldexp((0x400 | (datum >> 8 & 0x3FF)) & bits, power - 10);
        return {datum >> 18 != 0 ? -magnitude : magnitude, power};
    }

    int phase_places() const { return ((phase & 1) != 0 ? 5 : 0) + ((phase & 2) != 0 ? 7 : 0); }

    Number product(std::uint32_t a, std::uint32_t b) const {
        const Number x = read(a, (phase & 1) != 0 ? 0x03E : 0x7C0);
        const Number y = read(b, (phase & 2) != 0 ? 0x00F : 0x7F0);
        return {x.value * y.value, x.power + y.power - phase_places()};
    }

    Number lane(std::span<const Number> terms) const {
        Number sum{0, -2 * src_bias() - phase_places()};
        for (const Number term : terms) sum.power = std::max(sum.power, term.power);
        for (const Number term : terms) sum.value += round_away(term.value, sum.power - 10);
        return sum.power + dst_bias() > 0 ? sum : Number{0, -dst_bias()};
    }

    /// Dst's data are in IEEE's order here.
    std::uint32_t total(Number first, Number second, std::uint32_t old) const {
        const int bits = mantissa_bits();
        const std::uint32_t sign = is_wide ? 0x80000000 : 0x8000;
        const int old_power = static_cast<int>((old & ~sign) >> bits) - dst_bias();
        double old_value = std::ldexp((old & ((1U << bits) - 1)) | 1U << bits, old_power - bits);
        if (old_power == -dst_bias()) old_value = 0;
        if ((old & sign) != 0) old_value = -old_value;

        const int power = std::max({first.power, second.power, old_power});
        const int place = power - (is_wide ? 23 : 10);
        double sum =
            round_up(first.value, place) + round_up(second.value, place) + round_away(old_value, place);
        if (is_wormhole && sum == -std::ldexp(1, power - 23)) sum = -std::ldexp(1, power + 4);
        if (sum == 0) return 0;

        const double magnitude = round_away(std::abs(sum), std::ilogb(sum) - bits);
        const int exponent = std::ilogb(magnitude) + dst_bias();
        if (exponent <= 0) return 0;
        const auto significand =
            static_cast<std::uint32_t>(std::ldexp(magnitude, bits - std::ilogb(magnitude)));
        const std::uint32_t greatest = dst_bias() == 15 ? 0x7FFF : 0xFFU << bits;
        const std::uint32_t finite =
            (static_cast<std::uint32_t>(std::min(exponent, 255) - 1) << bits) + significand;
        return (sum < 0 ? sign : 0) | std::min(finite, greatest);
    }

    std::uint32_t expected(MatrixRig& rig, Opcode opcode, std::uint32_t row, std::uint32_t column) const {
        const std::uint32_t a = rig.a(row)[column];
        const std::uint32_t b = rig.b(row)[column];
        const std::uint32_t old = at(rig, row, column);
        const Number idle{0, -dst_bias()};
        if (opcode == Opcode::elwmul) return total(lane(std::array{product(a, b)}), idle, old);
        if (opcode == Opcode::elwadd)
            return total(lane(std::array{read(a, 0x7FF), read(b, 0x7FF)}), idle, old);
        std::array<Number, 16> products;
        for (std::uint32_t k = 0; k < 16; ++k) products[k] = product(rig.a(k)[column], rig.b(row)[k]);
        return total(lane(std::span(products).first(8)), lane(std::span(products).last(8)), old);
    }

    std::uint32_t at(const MatrixRig& rig, std::uint32_t row, std::uint32_t column) const {
        if (is_wide) return rig.word_at(row, column);
        const std::uint16_t stored = rig.state.dst.read16(row)[column];
        return is_fp16 ? layout::dst_to_fp16(stored) : layout::dst_to_bf16(stored);
    }
};

/// Exponents lie about a centre. Some data are zero, and some have short mantissas, which make ties.
void fill_at_random(MatrixRig& rig, const PlainFpu& fpu, std::mt19937& random) {
    const auto below = [&](int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); };
    const int spread = std::array{1, 4, 14, 40, 255}[random() % 5];
    const auto number = [&](int centre, int top, int bits) {
        const int exponent = below(12) == 0 ? 0 : std::clamp(centre + below(spread) - spread / 2, 0, top);
        const int mantissa = below(1 << bits) & (below(3) == 0 ? 3 << (bits - 2) : -1);
        return static_cast<std::uint32_t>(exponent << bits | mantissa);
    };
    const int top = 2 * fpu.src_bias() + 1;
    const int a_centre = below(2) == 0 ? fpu.src_bias() : below(top);
    const int b_centre = below(2) == 0 ? fpu.src_bias() : below(top);
    const auto src_datum = [&](int centre) {
        const std::uint32_t bits = number(centre, top, 10);
        return static_cast<std::uint32_t>(below(2)) << 18 | (bits & 0x3FF) << 8 | bits >> 10;
    };
    for (std::uint32_t row = 0; row < 16; ++row) {
        for (std::uint32_t& datum : rig.a(row)) datum = src_datum(a_centre);
        for (std::uint32_t& datum : rig.b(row)) datum = src_datum(b_centre);
    }
    const int dst_centre = a_centre + b_centre - 2 * fpu.src_bias() + fpu.dst_bias();
    for (std::uint32_t at = 0; at < 128; ++at) {
        const std::uint32_t bits = number(dst_centre, 2 * fpu.dst_bias() + 1, fpu.mantissa_bits()) |
                                   static_cast<std::uint32_t>(below(2)) << (fpu.is_wide ? 31 : 15);
        Dst::Row32 wide{};
        Dst::Row16 narrow{};
        wide[at % 16] = layout::fp32_to_dst(bits);
        narrow[at % 16] = fpu.is_fp16 ? layout::fp16_to_dst(bits) : layout::bf16_to_dst(bits);
        fpu.is_wide ? rig.state.dst.write32(at / 16, wide, 1U << at % 16)
                    : rig.state.dst.write16(at / 16, narrow, 1U << at % 16);
    }
}

TEST_CASE("The matrix unit's floating point equals a plain reference, bit for bit") {
    const Opcode opcode = GENERATE(Opcode::mvmul, Opcode::elwmul, Opcode::elwadd);
    std::mt19937 random(15);
    for (std::uint32_t trial = 0; trial < 320; ++trial) {
        const PlainFpu fpu{(trial & 1) != 0, (trial & 2) != 0, (trial & 4) != 0,
                           opcode == Opcode::elwadd ? 0 : trial >> 3 & 3};
        MatrixRig rig(fpu.is_wormhole ? Generation::wormhole : Generation::blackhole,
                      fpu.is_fp16 ? DataFormat::fp16 : DataFormat::tf32,
                      fpu.is_wide ? MatrixRig::fp32_enabled : 0);
        rig.rwc().fidelity_phase = fpu.phase;
        fill_at_random(rig, fpu, random);

        std::array<std::uint32_t, 128> expected;
        std::array<std::uint32_t, 128> actual;
        for (std::uint32_t at = 0; at < 128; ++at) expected[at] = fpu.expected(rig, opcode, at / 16, at % 16);
        rig.run(opcode, opcode == Opcode::elwadd ? 1U << 21 : 0);
        for (std::uint32_t at = 0; at < 128; ++at) actual[at] = fpu.at(rig, at / 16, at % 16);
        CAPTURE(name_of(opcode), trial);
        REQUIRE(actual == expected);
    }
}

}  // namespace
}  // namespace stripesim::coprocessor
