#include <bit>
#include <cstdint>
#include <functional>
#include <string>

#include "models/coprocessor/vector/instructions.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

Lanes with_field(std::uint32_t field, const Lanes& from, const Lanes& rest) {
    return each([=](std::uint32_t x, std::uint32_t y) { return merge(field, x, y); }, from, rest);
}

LaneMask negative_lanes(const Lanes& value) {
    return lanes_where([](std::uint32_t x) { return is_negative(x); }, value);
}

/// The flags change only if the result has somewhere to go. Mode bit 3 inverts them, even if they are not
/// set.
void write_with_flags(Registers& r, const Operation& op, const Lanes& value, bool sets_flags,
                      LaneMask flags) {
    if (!is_writable(op.target)) return;
    r.write(op.target, value);
    r.set_flags((sets_flags ? flags : r.condition.flags) ^ all_if(op.has(8)));
}

void add_integers(Registers& r, const Operation& op) {
    const Lanes sum = op.has(1)   ? each(std::plus{}, r[op.c], broadcast(op.immediate()))
                      : op.has(2) ? each(std::minus{}, r[op.c], r[op.b])
                                  : each(std::plus{}, r[op.c], r[op.b]);
    write_with_flags(r, op, sum, !op.has(4), negative_lanes(sum));
}

void extract_exponent(Registers& r, const Operation& op) {
    const std::uint32_t offset = op.has(1) ? 0 : 127;
    const Lanes exponent = each([=](std::uint32_t x) { return exponent_of(x) - offset; }, r[op.c]);
    write_with_flags(r, op, exponent, op.has(2), negative_lanes(exponent));
}

void count_leading_zeros(Registers& r, const Operation& op) {
    const std::uint32_t kept = op.has(4) ? ~sign_bit : ~0U;
    const Lanes count = each(
        [=](std::uint32_t x) { return static_cast<std::uint32_t>(std::countl_zero(x & kept)); }, r[op.c]);
    write_with_flags(r, op, count, op.has(2), lanes_where([](std::uint32_t n) { return n != 32; }, count));
}

void move_register(Registers& r, const Operation& op) {
    if (op.has(8)) return r.write(op.target, op.c == 9 ? r.draw() : r.settings[op.c]);
    const Lanes value = each(std::bit_xor{}, r[op.c], broadcast(op.has(1) ? sign_bit : 0));
    r.write(op.target, value, op.mode == 2 ? all_lanes : r.enabled());
}

Lanes absolute(const Lanes& value, bool is_float) {
    if (!is_float) return each([](std::uint32_t x) { return is_negative(x) ? -x : x; }, value);
    // A negative NaN keeps its sign.
    return each([](std::uint32_t x) { return x > (sign_bit | exponent_bits) ? x : x & ~sign_bit; }, value);
}

Lanes adjust_exponent(const Lanes& value, std::uint32_t step) {
    return each(
        [=](std::uint32_t x) { return exponent_of(x) == 255 ? x : merge(exponent_bits, x + step, x); },
        value);
}

Lanes new_exponents(const Registers& r, const Operation& op) {
    if (op.has(1)) return broadcast(op.immediate() << 23);
    return op.has(2) ? r[op.b] : each([](std::uint32_t x) { return x << 23; }, r[op.b]);
}

Lanes shift_bits(const Registers& r, const Operation& op) {
    const bool keeps_sign = r.is_blackhole && op.has(2);
    if (!op.has(1)) return shifted(r[op.b], r[op.c], keeps_sign);
    return shifted(r[r.is_blackhole && op.has(4) ? op.c : op.b], broadcast(op.immediate()), keeps_sign);
}

/// Of the instructions that only write VD.
Lanes simple_result(Registers& r, const Operation& op) {
    const Lanes& b = r[op.b];
    const Lanes& c = r[op.c];
    using enum Opcode;
    switch (op.opcode()) {
        case sfpand: return each(std::bit_and{}, b, c);
        case sfpor: return each(std::bit_or{}, b, c);
        case sfpxor: return each(std::bit_xor{}, b, c);
        case sfpnot: return each(std::bit_not{}, c);
        case sfpabs: return absolute(c, op.has(1));
        case sfpshft: return shift_bits(r, op);
        case sfpexman: return with_field(mantissa_bits, c, broadcast(op.has(1) ? 0 : hidden_bit));
        case sfpsetexp: return with_field(exponent_bits, new_exponents(r, op), c);
        case sfpsetman: return with_field(mantissa_bits, op.has(1) ? broadcast(op.immediate() << 11) : b, c);
        case sfpsetsgn: return with_field(sign_bit, op.has(1) ? broadcast(op.immediate() << 31) : b, c);
        case sfpdivp2:
            if (op.has(1)) return adjust_exponent(c, op.immediate() << 23);
            return with_field(exponent_bits, broadcast(op.immediate() << 23), c);
        case sfpcast:
            if (!r.is_blackhole || !op.has(2)) return cast(r, op);
            return op.has(1) ? each([](std::uint32_t x) { return other_integer_form(x); }, c)
                             : absolute(c, false);
        case sfparecip: return approximate(r, op);
        default: undefined("not an instruction of the vector unit");
    }
}

}  // namespace

Lanes shifted(const Lanes& value, const Lanes& amounts, bool keeps_sign) {
    const auto shift = [=](std::uint32_t x, std::uint32_t amount) {
        const std::uint32_t fill = all_if(keeps_sign) & all_if(is_negative(x));
        return is_negative(amount) ? ((x ^ fill) >> (-amount & 31)) ^ fill : x << (amount & 31);
    };
    // One amount for all lanes is usual, and vectorises on every host.
    const std::uint32_t first = amounts[0];
    if (amounts == broadcast(first)) return each([=](std::uint32_t x) { return shift(x, first); }, value);
    return each(shift, value, amounts);
}

void load_immediate(Registers& registers, const Operation& op) {
    if (!is_writable(op.d)) return;
    const std::uint32_t half = op.instruction.field(0, 16);
    switch (op.mode) {
        case 0: return registers.write(op.d, broadcast(half << 16));
        case 1: return registers.write(op.d, broadcast(widen_fp16(half)));
        case 2: return registers.write(op.d, broadcast(half));
        case 4: return registers.write(op.d, broadcast((half ^ 0x8000) - 0x8000));
        case 8: return registers.write(op.d, with_field(0xFFFF0000, broadcast(half << 16), registers[op.d]));
        case 10: return registers.write(op.d, with_field(0xFFFF, broadcast(half), registers[op.d]));
        default: undefined("Mod0 " + std::to_string(op.mode));
    }
}

void run_simple(Registers& registers, const Operation& op) {
    using enum Opcode;
    switch (op.opcode()) {
        case sfpiadd: return add_integers(registers, op);
        case sfpexexp: return extract_exponent(registers, op);
        case sfplz: return count_leading_zeros(registers, op);
        case sfpmov: return move_register(registers, op);
        case sfpsetcc: return set_condition(registers, op);
        case sfpencc: return enable_condition(registers, op);
        case sfpcompc: return complement_condition(registers);
        case sfppushc: return push_condition(registers, op);
        case sfppopc: return pop_condition(registers, op);
        case sfpgt:
        case sfple: return compare(registers, op);
        case sfpconfig: return configure(registers, op);
        case sfptransp: return transpose(registers);
        case sfpswap: return Swap(registers, op).finish(registers);
        default: return registers.write(op.target, simple_result(registers, op));
    }
}

}  // namespace stripesim::coprocessor::sfpu
