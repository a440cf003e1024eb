#include <algorithm>
#include <cstdint>

#include "models/coprocessor/vector/instructions.hpp"
#include "models/coprocessor/vector/multiply_add.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

Lanes first_factor(const Registers& r, const Operation& op) {
    if (!op.has(4)) return r[op.instruction.field(16, 4)];
    return generate([&](std::uint32_t lane) { return r[r[7][lane] & 15][lane]; });
}

/// Only Blackhole has the mode bits that negate.
Lanes negated_by(std::uint32_t mode_bit, const Lanes& value, const Registers& r, const Operation& op) {
    const std::uint32_t sign = r.is_blackhole && op.has(mode_bit) ? sign_bit : 0;
    return each([=](std::uint32_t x) { return x ^ sign; }, value);
}

/// SFPMUL24's product passes through the floating-point adder, as if its exponent were 129.
std::uint32_t through_adder(std::uint32_t product, std::uint32_t c) {
    if (exponent_of(c) == 0) return product;
    const std::uint32_t exponent = std::max(exponent_of(c), 129U);
    const std::uint32_t places = (exponent - exponent_of(c)) & 31;
    const std::uint32_t digits = (hidden_bit | (c & mantissa_bits)) << 3;
    const std::uint32_t moved = product >> ((exponent - 129) & 31);
    if (digits >> places == 0) return moved;
    const std::uint32_t lost = digits & ((1U << places) - 1);
    return (moved + (digits >> places) + (lost > 0xFFFF ? 0x10000 : 0)) & mantissa_bits;
}

Lanes multiply_integers(const Registers& r, const Operation& op) {
    const int dropped = op.has(1) ? 23 : 0;
    const auto multiply = [=](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const std::uint64_t product = std::uint64_t{a & mantissa_bits} * (b & mantissa_bits);
        return through_adder(static_cast<std::uint32_t>(product >> dropped) & mantissa_bits, c);
    };
    return each(multiply, first_factor(r, op), r[op.b], r[op.c]);
}

/// The tables are functions of LReg 3's magnitude.
LaneMask lanes_from(const Registers& r, float bound) {
    return lanes_where([=](std::uint32_t x) { return (x & ~sign_bit) >= bits_of(bound); }, r[3]);
}

/// Of three LRegs, the first below 1, the second below 2, and otherwise the third.
Lanes table_entry(const Registers& r, std::uint32_t first) {
    return select(lanes_from(r, 2), r[first + 2], select(lanes_from(r, 1), r[first + 1], r[first]));
}

Lanes fp8_coefficients(const Lanes& entries, int first_bit) {
    const auto widen = [=](std::uint32_t entry) {
        const std::uint32_t x = entry >> first_bit & 0xFF;
        return x == 0xFF ? 0 : (x & 0x80) << 24 | (127 - (x >> 4 & 7)) << 23 | (x & 15) << 19;
    };
    return each(widen, entries);
}

Lanes fp16_coefficients(const Lanes& entries, LaneMask upper_halves) {
    const Lanes halves =
        select(upper_halves, each([](std::uint32_t x) { return x >> 16; }, entries), entries);
    return each(
        [](std::uint32_t x) { return widen_fp16(x) & ~(all_if((x & 0x7C00) == 0x7C00) & exponent_bits); },
        halves);
}

Lanes line_at_input(const Registers& r, const Operation& op, const Lanes& slope, const Lanes& intercept) {
    const Lanes magnitude = each([](std::uint32_t x) { return x & ~sign_bit; }, r[3]);
    const std::uint32_t kept = op.has(4) ? sign_bit : 0;
    return each([=](std::uint32_t x, std::uint32_t y) { return merge(kept, x, y); }, r[3],
                multiply_add(slope, magnitude, intercept, r.is_blackhole));
}

Lanes look_up(const Registers& r, const Operation& op) {
    const Lanes entry = table_entry(r, 0);
    if (op.opcode() == Opcode::sfplut)
        return line_at_input(r, op, fp8_coefficients(entry, 8), fp8_coefficients(entry, 0));
    if (!op.has(2)) return line_at_input(r, op, entry, table_entry(r, 4));
    if (op.has(8))
        return line_at_input(r, op, fp16_coefficients(entry, all_lanes), fp16_coefficients(entry, 0));
    // Six ranges, which take the lower and upper halves in turn.
    const LaneMask upper = lanes_from(r, 0.5F) ^ lanes_from(r, 1) ^ lanes_from(r, 1.5F) ^ lanes_from(r, 2) ^
                           lanes_from(r, op.has(1) ? 4.0F : 3.0F);
    return line_at_input(r, op, fp16_coefficients(entry, upper), fp16_coefficients(table_entry(r, 4), upper));
}

Lanes mad_result(const Registers& r, const Operation& op) {
    const Opcode opcode = op.opcode();
    if (opcode == Opcode::sfplut || opcode == Opcode::sfplutfp32) return look_up(r, op);
    if (opcode == Opcode::sfpmul24) return multiply_integers(r, op);
    const Lanes c = negated_by(2, r[op.c], r, op);
    const std::uint32_t immediate = op.instruction.field(8, 16) << 16;
    if (opcode == Opcode::sfpaddi)
        return multiply_add(broadcast(immediate), broadcast(bits_of(1)), c, r.is_blackhole);
    if (opcode == Opcode::sfpmuli) return multiply_add(broadcast(immediate), c, Lanes{}, r.is_blackhole);
    return multiply_add(negated_by(1, first_factor(r, op), r, op), r[op.b], c, r.is_blackhole);
}

}  // namespace

void run_mad(Registers& registers, const Operation& op) {
    const Lanes result = mad_result(registers, op);
    if (!op.has(8) || op.target == staging_lreg) return registers.write(op.target, result);
    // LReg 7 names each lane's destination, and is itself written last.
    for (std::uint32_t lreg = 0; lreg < 8; ++lreg) {
        const LaneMask chosen = lanes_where([=](std::uint32_t x) { return (x & 15) == lreg; }, registers[7]);
        registers.write(lreg, result, chosen & registers.enabled());
    }
}

}  // namespace stripesim::coprocessor::sfpu
