#pragma once

#include <cstdint>

#include "models/coprocessor/state/instruction.hpp"
#include "models/coprocessor/vector/vector_unit.hpp"

namespace stripesim::coprocessor::sfpu {

/// The first four are in the order of a macro's sequence.
enum class SubUnit : std::uint8_t { simple, mad, round, store, load };

SubUnit sub_unit_of(Opcode opcode);

/// An instruction with its LRegs spelled out, so that a macro can replace them.
struct Operation {
    Operation() = default;
    /// Refuses an instruction that the chip lacks.
    Operation(Instruction from, bool is_blackhole);

    Opcode opcode() const { return instruction.opcode(); }
    bool has(std::uint32_t mode_bits) const { return (mode & mode_bits) != 0; }
    /// Imm12, with its sign extended.
    std::uint32_t immediate() const { return (instruction.field(12, 12) ^ 0x800) - 0x800; }

    Instruction instruction;
    /// Mod1, or Mod0.
    std::uint32_t mode = 0;
    /// VB and VC. Where the instruction has no such field, it reads VD in that role.
    std::uint32_t b = 0;
    std::uint32_t c = 0;
    std::uint32_t d = 0;
    /// Where the result goes: VD, unless a macro stages it.
    std::uint32_t target = 0;
};

/// The word of an instruction whose fields are all zero.
constexpr std::uint32_t word_of(Opcode opcode) { return static_cast<std::uint32_t>(opcode) << 24; }

bool has_late_result(const Operation& operation);
VectorWork work_of(const Operation& operation, bool is_blackhole);

}  // namespace stripesim::coprocessor::sfpu
