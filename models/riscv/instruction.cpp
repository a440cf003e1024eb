#include "models/riscv/instruction.hpp"

#include <array>
#include <bit>

#include "models/coprocessor/state/opcode.hpp"

namespace stripesim {
namespace {

using OpsByFunct3 = std::array<Op, 8>;
constexpr Op unused = Op::illegal;

constexpr OpsByFunct3 base_ops{Op::add,     Op::sll, Op::slt,    Op::sltu,
                               Op::bit_xor, Op::srl, Op::bit_or, Op::bit_and};
constexpr OpsByFunct3 multiply_ops{Op::mul, Op::mulh, Op::mulhsu, Op::mulhu,
                                   Op::div, Op::divu, Op::rem,    Op::remu};
constexpr OpsByFunct3 inverted_ops{Op::sub, unused, unused, unused, Op::xnor, Op::sra, Op::orn, Op::andn};
constexpr OpsByFunct3 shifted_add_ops{unused,     unused, Op::sh1add, unused,
                                      Op::sh2add, unused, Op::sh3add, unused};
constexpr OpsByFunct3 extreme_ops{unused, unused, unused, unused, Op::min, Op::minu, Op::max, Op::maxu};
constexpr OpsByFunct3 rotate_ops{unused, Op::rol, unused, unused, unused, Op::ror, unused, unused};
constexpr OpsByFunct3 branch_ops{Op::beq, Op::bne, unused, unused, Op::blt, Op::bge, Op::bltu, Op::bgeu};
constexpr OpsByFunct3 load_ops{Op::lb, Op::lh, Op::lw, unused, Op::lbu, Op::lhu, unused, unused};
constexpr OpsByFunct3 store_ops{Op::sb, Op::sh, Op::sw, unused, unused, unused, unused, unused};

/// The word's sign, in every bit from `first` up.
std::uint32_t sign_from(std::uint32_t word, int first) { return (word >> 31) != 0 ? ~0U << first : 0; }

std::uint32_t i_immediate(std::uint32_t word) { return sign_from(word, 11) | bits(word, 20, 11); }

std::uint32_t s_immediate(std::uint32_t word) {
    return sign_from(word, 11) | bits(word, 25, 6) << 5 | bits(word, 7, 5);
}

std::uint32_t b_immediate(std::uint32_t word) {
    return sign_from(word, 12) | bits(word, 7, 1) << 11 | bits(word, 25, 6) << 5 | bits(word, 8, 4) << 1;
}

std::uint32_t j_immediate(std::uint32_t word) {
    return sign_from(word, 20) | bits(word, 12, 8) << 12 | bits(word, 20, 1) << 11 | bits(word, 21, 10) << 1;
}

Op register_op(std::uint32_t word) {
    switch (word >> 25) {
        case 0x00: return base_ops[funct3(word)];
        case 0x01: return multiply_ops[funct3(word)];
        case 0x04: return funct3(word) == 4 && bits(word, 20, 5) == 0 ? Op::zext_h : Op::illegal;
        case 0x05: return extreme_ops[funct3(word)];
        case 0x10: return shifted_add_ops[funct3(word)];
        case 0x20: return inverted_ops[funct3(word)];
        case 0x30: return rotate_ops[funct3(word)];
        default: return Op::illegal;
    }
}

Op left_shift_op(std::uint32_t word) {
    switch (word >> 20) {
        case 0x600: return Op::clz;
        case 0x601: return Op::ctz;
        case 0x602: return Op::cpop;
        case 0x604: return Op::sext_b;
        case 0x605: return Op::sext_h;
        default: return word >> 25 == 0 ? Op::sll : Op::illegal;
    }
}

Op right_shift_op(std::uint32_t word) {
    if (word >> 20 == 0x287) return Op::orc_b;
    if (word >> 20 == 0x698) return Op::rev8;
    switch (word >> 25) {
        case 0x00: return Op::srl;
        case 0x20: return Op::sra;
        case 0x30: return Op::ror;
        default: return Op::illegal;
    }
}

Op immediate_op(std::uint32_t word) {
    if (funct3(word) == 1) return left_shift_op(word);
    return funct3(word) == 5 ? right_shift_op(word) : base_ops[funct3(word)];
}

/// Zaamo has the swap, and the eight operations whose codes are multiples of four.
Op atomic_op(std::uint32_t word) {
    const std::uint32_t operation = word >> 27;
    return funct3(word) == 2 && (operation == 1 || operation % 4 == 0) ? Op::atomic : Op::illegal;
}

Op system_op(std::uint32_t word) {
    constexpr std::uint32_t ecall = 0x00000073;
    constexpr std::uint32_t ebreak = 0x00100073;
    if (word == ecall || word == ebreak) return Op::trap;
    return funct3(word) % 4 != 0 ? Op::csr : Op::illegal;
}

/// The cores have no compressed instructions. Those encodings hold the coprocessor's, rotated by two bits.
Instruction decode_push(std::uint32_t word) {
    const std::uint32_t pushed = std::rotr(word, 2);
    if (coprocessor::unit_of(static_cast<coprocessor::Opcode>(pushed >> 24)) == coprocessor::Unit::unknown)
        return {};
    return {Op::push, sink_register, 0, 0, pushed};
}

Instruction decode_fields(std::uint32_t word, std::uint32_t pc) {
    const auto field = [word](int first) { return static_cast<std::uint8_t>(bits(word, first, 5)); };
    const std::uint8_t rd = field(7) == 0 ? sink_register : field(7);
    const std::uint8_t rs1 = field(15);
    const std::uint8_t rs2 = field(20);
    switch (bits(word, 0, 7)) {
        case 0x03: return {load_ops[funct3(word)], rd, rs1, 0, i_immediate(word)};
        case 0x0B: return {Op::marker, sink_register, 0, 0, word >> 20};
        case 0x0F: return {funct3(word) <= 1 ? Op::fence : Op::illegal};
        case 0x13: return {immediate_op(word), rd, rs1, 0, i_immediate(word)};
        case 0x17: return {Op::add, rd, 0, 0, pc + (word & 0xFFFFF000)};
        case 0x23: return {store_ops[funct3(word)], sink_register, rs1, rs2, s_immediate(word)};
        case 0x2F: return {atomic_op(word), rd, rs1, rs2, 0};
        case 0x33: return {register_op(word), rd, rs1, rs2, 0};
        case 0x37: return {Op::add, rd, 0, 0, word & 0xFFFFF000};
        case 0x63: return {branch_ops[funct3(word)], sink_register, rs1, rs2, pc + b_immediate(word)};
        case 0x67: return {funct3(word) == 0 ? Op::jalr : Op::illegal, rd, rs1, 0, i_immediate(word)};
        case 0x6F: return {Op::jal, rd, 0, 0, pc + j_immediate(word)};
        case 0x73: return {system_op(word), rd, funct3(word) < 4 ? rs1 : std::uint8_t{0}, 0, word >> 20};
        default: return decode_push(word);
    }
}

bool is_supported(Op op, const CoreSpec& spec) {
    if (op >= Op::sh1add && op <= Op::rev8) return spec.bit_manipulation;
    if (op == Op::atomic) return spec.atomics;
    return op == Op::csr ? spec.csrs : op != Op::illegal;
}

}  // namespace

Instruction decode(std::uint32_t word, std::uint32_t pc, const CoreSpec& spec) {
    Instruction instruction = decode_fields(word, pc);
    if (!is_supported(instruction.op, spec)) return {};
    if (instruction.rd == stack_pointer && instruction.rs1 == stack_pointer) {
        if (instruction.op == Op::add) instruction.op = Op::add_sp;
        if (instruction.op == Op::sub) instruction.op = Op::sub_sp;
    }
    return instruction;
}

}  // namespace stripesim
