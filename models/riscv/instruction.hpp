#pragma once

#include <cstdint>

#include "models/riscv/core_spec.hpp"

namespace stripesim {

// clang-format off
enum class Op : std::uint8_t {
    // The second operand is rs2 plus the immediate, one of which is zero: `addi` is `add`, and so is `lui`.
    add, sub, sll, slt, sltu, bit_xor, srl, sra, bit_or, bit_and,
    mul, mulh, mulhsu, mulhu, div, divu, rem, remu,
    sh1add, sh2add, sh3add,
    andn, orn, xnor, min, minu, max, maxu, rol, ror, clz, ctz, cpop, sext_b, sext_h, zext_h, orc_b, rev8,
    /// `add` and `sub` on the stack pointer, which has a limit.
    add_sp, sub_sp,
    /// The immediate of a branch or `jal` is its target's address.
    beq, bne, blt, bge, bltu, bgeu, jal, jalr,
    lb, lh, lw, lbu, lhu, sb, sh, sw,
    /// Any load in a loop that can only be waiting for memory to change.
    polling_load,
    /// `.ttinsn`. Its immediate is the coprocessor's instruction.
    push,
    atomic, fence, csr, marker, trap, illegal, end_of_code,
};
// clang-format on

/// Takes the results of instructions that name x0, so that x0 stays zero without a test.
inline constexpr std::uint8_t sink_register = 32;
inline constexpr std::uint8_t stack_pointer = 2;

/// A decoded instruction. The sources that it does not have are x0, and the destination is the sink.
struct Instruction {
    Op op = Op::illegal;
    std::uint8_t rd = sink_register;
    std::uint8_t rs1 = 0;
    std::uint8_t rs2 = 0;
    std::uint32_t immediate = 0;
};

constexpr bool is_branch(Op op) { return op >= Op::beq && op <= Op::bgeu; }
constexpr bool is_load(Op op) { return (op >= Op::lb && op <= Op::lhu) || op == Op::polling_load; }
constexpr bool is_store(Op op) { return op >= Op::sb && op <= Op::sw; }

constexpr std::uint32_t bits(std::uint32_t word, int first, int count) {
    return (word >> first) & ((1U << count) - 1);
}
constexpr std::uint32_t funct3(std::uint32_t word) { return bits(word, 12, 3); }

/// The marker codes that the core itself acts on. Those from `first_observed` go to an observer.
namespace marker_code {
inline constexpr std::uint32_t halt = 0;
inline constexpr std::uint32_t sync = 1;
inline constexpr std::uint32_t idle = 2;
inline constexpr std::uint32_t first_observed = 16;
}  // namespace marker_code

/// An instruction of an extension that the core lacks is illegal.
Instruction decode(std::uint32_t word, std::uint32_t pc, const CoreSpec& spec);

}  // namespace stripesim
