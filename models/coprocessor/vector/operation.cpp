#include "models/coprocessor/vector/operation.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

/// Sets of LRegs.
constexpr std::uint32_t every_lreg = 0xFFFF;
constexpr std::uint32_t general_lregs = 0xFF;
constexpr std::uint32_t first_four_lregs = 0x0F;
constexpr std::uint32_t lreg_7 = 0x80;

bool moves_across_lanes(const Operation& op) {
    return op.opcode() == Opcode::sfpshft2 && op.mode >= 2 && op.mode <= 4;
}

/// Whether the stall logic takes the destination to come from LReg 7. For SFPLUTFP32 it looks at Mod1Mirror.
bool seems_indirect(const Operation& op) {
    return op.opcode() == Opcode::sfplutfp32 ? op.instruction.flag(19) : op.has(8);
}

std::uint32_t mad_reads(const Operation& op) {
    const std::uint32_t index = seems_indirect(op) ? lreg_7 : 0;
    switch (op.opcode()) {
        case Opcode::sfpaddi:
        case Opcode::sfpmuli: return 1U << op.c | index;
        case Opcode::sfplut: return first_four_lregs | index;
        case Opcode::sfplutfp32: return (every_lreg & ~lreg_7) | index;
        default:
            return op.has(4) ? every_lreg
                             : 1U << op.instruction.field(16, 4) | 1U << op.b | 1U << op.c | index;
    }
}

/// With the blind spots that Blackhole's SFPMAD.md lists.
std::uint32_t other_reads(const Operation& op) {
    const std::uint32_t b = 1U << op.b;
    const std::uint32_t c = 1U << op.c;
    const std::uint32_t d = 1U << op.d;
    using enum Opcode;
    switch (op.opcode()) {
        case sfpload: return op.mode >= 14 ? d : 0;
        case sfploadi: return op.has(8) ? d : 0;
        case sfpstore: return d;
        case sfploadmacro:
        case sfpnop:
        case sfpconfig:
        case sfpencc:
        case sfpcompc:
        case sfppushc:
        case sfppopc: return 0;
        case sfpand:
        case sfpor:
        case sfpxor:
        case sfpgt:
        case sfple: return c | d;
        case sfpsetexp:
        case sfpsetman:
        case sfpsetsgn: return op.has(1) ? c : c | d;
        case sfpstochrnd: return b | c;
        case sfparecip: return op.mode == 1 ? b | c : c;
        case sfpswap: return op.mode == 0 ? c | d : 0;
        case sfptransp: return general_lregs;
        case sfpshft2: return op.mode < 2 ? first_four_lregs : op.mode < 5 ? 0 : c | d;
        default: return c;
    }
}

std::uint32_t other_writes(const Operation& op) {
    const std::uint32_t d = 1U << op.d;
    using enum Opcode;
    switch (op.opcode()) {
        case sfpstore:
        case sfpnop:
        case sfpconfig:
        case sfpsetcc:
        case sfpencc:
        case sfpcompc:
        case sfppushc:
        case sfppopc: return 0;
        case sfpgt:
        case sfple: return op.has(8) ? d : 0;
        case sfpswap: return 1U << op.c | d;
        case sfptransp: return general_lregs;
        case sfpshft2: return op.mode < 3 ? first_four_lregs : d;
        default: return d;
    }
}

bool has_vb_field(Instruction instruction, bool is_blackhole) {
    using enum Opcode;
    switch (instruction.opcode()) {
        case sfpmad:
        case sfpadd:
        case sfpmul:
        case sfpmul24:
        case sfparecip:
        case sfpstochrnd:
        case sfpshft2: return true;
        case sfpand:
        case sfpor: return is_blackhole && instruction.flag(0);
        default: return false;
    }
}

}  // namespace

SubUnit sub_unit_of(Opcode opcode) {
    using enum Opcode;
    switch (opcode) {
        case sfpload:
        case sfploadi:
        case sfploadmacro:
        case sfpnop: return SubUnit::load;
        case sfpstore: return SubUnit::store;
        case sfpstochrnd:
        case sfpshft2: return SubUnit::round;
        case sfpmad:
        case sfpadd:
        case sfpmul:
        case sfpaddi:
        case sfpmuli:
        case sfpmul24:
        case sfplut:
        case sfplutfp32: return SubUnit::mad;
        default: return SubUnit::simple;
    }
}

Operation::Operation(Instruction from, bool is_blackhole) : instruction(from) {
    const Opcode code = from.opcode();
    if (code >= Opcode::sfple && !is_blackhole) undefined("an instruction that only Blackhole has");
    const bool has_mod0 = code <= Opcode::sfplut || code == Opcode::sfploadmacro;
    mode = from.field(has_mod0 ? 16 : 0, 4);
    d = code == Opcode::sfploadmacro ? from.field(0, 1) << 2 | from.field(20, 2)
                                     : from.field(has_mod0 ? 20 : 4, 4);
    target = d;
    b = has_vb_field(from, is_blackhole) ? from.field(12, 4) : d;
    c = code == Opcode::sfpaddi || code == Opcode::sfpmuli ? d : from.field(8, 4);
}

bool has_late_result(const Operation& operation) {
    return sub_unit_of(operation.opcode()) == SubUnit::mad || moves_across_lanes(operation);
}

VectorWork work_of(const Operation& operation, bool is_blackhole) {
    const bool is_mad = sub_unit_of(operation.opcode()) == SubUnit::mad;
    const std::uint32_t writes =
        is_mad && seems_indirect(operation) ? general_lregs : other_writes(operation);
    return {
        .reads = static_cast<std::uint16_t>(is_mad ? mad_reads(operation) : other_reads(operation)),
        .writes = static_cast<std::uint16_t>(writes & general_lregs),
        .has_late_result = has_late_result(operation),
        .blocks_next_cycle =
            operation.opcode() == Opcode::sfpswap || (is_blackhole && moves_across_lanes(operation)),
    };
}

}  // namespace stripesim::coprocessor::sfpu
