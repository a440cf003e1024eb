#include <array>
#include <cstdint>

#include "models/coprocessor/vector/instructions.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

/// What modes 1 to 15 of SFPPUSHC and SFPPOPC make of `own`, the condition that they change. 13 is left out.
Condition combine(std::uint32_t mode, Condition own, Condition other) {
    const LaneMask x = own.flags;
    const LaneMask y = other.flags;
    const std::array<LaneMask, 16> by_mode{0,        y,      ~y,        x & y,   x | y,   x & ~y,
                                           x | ~y,   ~x & y, ~x | y,    ~x & ~y, ~x | ~y, x ^ y,
                                           ~(x ^ y), 0,      all_lanes, 0};
    return {by_mode[mode], mode >= 14 ? all_lanes : other.in_use};
}

constexpr std::uint32_t invert_mode = 13;

LaneMask tested(const Lanes& value, const Operation& op) {
    if (op.has(8)) return 0;
    if (op.has(1)) return all_if(op.instruction.flag(12));
    const std::uint32_t bits = op.has(2) ? ~0U : sign_bit;
    return lanes_where([=](std::uint32_t x) { return (x & bits) != 0; }, value) ^ all_if(op.has(4));
}

}  // namespace

void set_condition(Registers& registers, const Operation& op) {
    registers.set_flags(tested(registers[op.c], op) & registers.condition.in_use);
}

void enable_condition(Registers& registers, const Operation& op) {
    Condition& now = registers.condition;
    now.in_use = op.has(2) ? all_if(op.instruction.flag(12)) : now.in_use ^ all_if(op.has(1));
    now.flags = all_if(!op.has(8) || op.instruction.flag(13));
}

void complement_condition(Registers& registers) {
    const std::uint32_t depth = registers.stack_depth;
    const Condition outer = depth == 0 ? Condition{all_lanes, all_lanes} : registers.stack[depth - 1];
    Condition& now = registers.condition;
    now.flags = ~now.flags & now.in_use & outer.flags & outer.in_use;
}

void push_condition(Registers& registers, const Operation& op) {
    Condition& now = registers.condition;
    if (op.mode == 0 || !registers.is_blackhole) {
        if (registers.stack_depth == registers.stack.size()) undefined("a push onto a full condition stack");
        registers.stack[registers.stack_depth++] = now;
        return;
    }
    if (registers.stack_depth == 0) undefined("a change to the top of an empty condition stack");
    Condition& top = registers.stack[registers.stack_depth - 1];
    if (op.mode == invert_mode) now.flags = ~now.flags;
    top = op.mode == invert_mode ? now : combine(op.mode, top, now);
}

void pop_condition(Registers& registers, const Operation& op) {
    Condition& now = registers.condition;
    const std::uint32_t depth = registers.stack_depth;
    if (op.mode == 0) {
        if (depth == 0) undefined("a pop from an empty condition stack");
        now = registers.stack[--registers.stack_depth];
        return;
    }
    const Condition top = depth == 0 ? Condition{} : registers.stack[depth - 1];
    // A documented fault of Wormhole's.
    if (!registers.is_blackhole && depth == registers.stack.size()) registers.stack[0] = top;
    now = op.mode == invert_mode ? Condition{~now.flags, now.in_use} : combine(op.mode, now, top);
}

void compare(Registers& registers, const Operation& op) {
    const LaneMask holds =
        lanes_below(registers[op.c], registers[op.b]) ^ all_if(op.opcode() == Opcode::sfple);
    if (op.has(8)) registers.write(op.target, select(holds, broadcast(~0U), Lanes{}));
    if (op.has(1)) registers.set_flags(holds);
    if (op.has(2) && registers.stack_depth != 0) {
        LaneMask& top = registers.stack[registers.stack_depth - 1].flags;
        top = op.has(4) ? top | holds : top & holds;
    }
}

}  // namespace stripesim::coprocessor::sfpu
