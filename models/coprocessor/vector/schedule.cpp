#include "models/coprocessor/vector/schedule.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

/// A sub-unit's byte of a macro's sequence.
struct Step {
    explicit Step(std::uint32_t byte)
        : choice(byte & 7),
          delay(byte >> 3 & 7),
          is_staged((byte & 0x40) != 0),
          is_other_operand((byte & 0x80) != 0) {}

    /// Nothing, reserved, SFPNOP, SFPSTORE, or one of the four templates.
    std::uint32_t choice;
    std::uint32_t delay;
    bool is_staged;
    /// The loaded LReg replaces VB rather than VC. For a store, it replaces nothing.
    bool is_other_operand;
};

std::uint32_t macro_setting(const Registers& r, std::uint32_t number) {
    const Lanes& word = r.settings[number];
    if (word != broadcast(word[0])) unmodelled("a LoadMacroConfig that differs between lanes");
    return word[0];
}

/// An instruction that the sub-unit cannot run becomes SFPNOP.
Instruction chosen_instruction(const Registers& r, Step step, SubUnit unit, std::uint32_t thread) {
    if (step.choice == 1) undefined("a macro's reserved instruction 1");
    const std::uint32_t word = step.choice >= 4
                                   ? macro_setting(r, setting::first_template + step.choice - 4)
                                   : word_of(step.choice == 3 ? Opcode::sfpstore : Opcode::sfpnop);
    const Instruction chosen{word, thread};
    const bool exists =
        unit_of(chosen.opcode()) == Unit::vector && (r.is_blackhole || chosen.opcode() < Opcode::sfple);
    if (exists && sub_unit_of(chosen.opcode()) == unit) return chosen;
    if (unit == SubUnit::store) undefined("a macro that gives the store sub-unit another instruction");
    return {word_of(Opcode::sfpnop), thread};
}

Operation operation_of(const Registers& r, Step step, SubUnit unit, const Operation& macro) {
    Operation op(chosen_instruction(r, step, unit, macro.instruction.thread), r.is_blackhole);
    if (unit == SubUnit::store) {
        const std::uint32_t options = macro_setting(r, setting::macro_options);
        const bool stores_as_loaded = (options >> (4 + macro.instruction.field(22, 2)) & 1) != 0;
        op.mode = stores_as_loaded ? macro.mode : options & 15;
        op.d = step.is_staged ? staging_lreg : step.is_other_operand ? op.d : macro.d;
        return op;
    }
    (step.is_other_operand ? op.b : op.c) = macro.d;
    op.d = macro.d;
    op.target = step.is_staged ? staging_lreg : macro.d;
    return op;
}

}  // namespace

void Schedule::add(const Registers& registers, const Task& macro) {
    const std::uint32_t sequence =
        macro_setting(registers, setting::first_sequence + macro.op.instruction.field(22, 2));
    for (std::uint32_t unit = 0; unit < 4; ++unit) {
        const Step step(sequence >> 8 * unit);
        const std::uint32_t bit = 1U << (4 * step.delay + unit);
        if (step.choice != 0) {
            slot(step.delay, unit) = {operation_of(registers, step, static_cast<SubUnit>(unit), macro.op),
                                      macro.address};
            occupied_ |= bit;
        } else if (step.delay != 0) {
            // An empty step still displaces what was to run then.
            occupied_ &= ~bit;
        }
    }
}

Schedule::Cycle Schedule::take_due(const Registers& registers, bool has_instruction) {
    Cycle due;
    for (std::uint32_t unit = 0; unit < due.size(); ++unit) {
        if ((occupied_ >> unit & 1) != 0) due[unit] = slot(0, unit);
    }
    occupied_ &= ~15U;
    if (has_instruction || !counts_instructions(registers)) {
        occupied_ >>= 4;
        ++now_;
    }
    return due;
}

bool Schedule::is_starved(const Registers& registers) const {
    return (occupied_ & 15) == 0 && counts_instructions(registers);
}

// One waiting task of a sub-unit that counts instructions makes all of them do so.
bool Schedule::counts_instructions(const Registers& registers) const {
    const std::uint32_t counting_units = registers.settings[setting::macro_options][0] >> 8;
    return (occupied_ & counting_units * 0x11111111) != 0;
}

}  // namespace stripesim::coprocessor::sfpu
