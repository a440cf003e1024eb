#include <cstdint>
#include <functional>
#include <string>

#include "models/coprocessor/vector/instructions.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

LaneModes modes_of(const Lanes& config) {
    const auto with = [&](std::uint32_t bits) {
        return lanes_where([=](std::uint32_t x) { return (x & bits) != 0; }, config);
    };
    std::uint32_t unmoved = 0;
    for (std::uint32_t lane = 0; lane < row_length; ++lane) unmoved |= (config[lane] >> 9 & 3) << 2 * lane;
    return {
        .fp16_has_infinity = with(0x001),
        .backdoor_closed = with(0x002),
        .swaps_indices = with(0x004),
        .loads_indices = with(0x004) & with(0x008),
        .stores_blocked = with(0x010),
        .loads_blocked = with(0x020),
        .loads_odd_columns = with(0x040),
        .stores_odd_columns = with(0x080),
        .swaps_reversed = with(0x100),
        .masked_rows = (with(0x1000) & 0xFF) | (with(0x2000) & 0xFF00) | (with(0x4000) & 0xFF0000) |
                       (with(0x8000) & 0xFF000000),
        .unmoved_columns = unmoved,
    };
}

/// The first row of lanes decides for the others.
LaneMask configured_lanes(const Registers& r, const Operation& op) {
    LaneMask row = r.condition.passing() & 0xFF;
    for (int column = 0; op.has(8) && column < 8; ++column) {
        if (!op.instruction.flag(8 + 2 * column)) row &= ~(1U << column);
    }
    return row * 0x01010101;
}

bool is_constant_lreg(std::uint32_t number) { return number >= 11 && number <= 14; }

Lanes given_value(const Registers& r, const Operation& op) {
    if (!op.has(1) || op.d < setting::first_sequence)
        return generate([&](std::uint32_t lane) { return r[0][lane % row_length]; });
    return broadcast(is_constant_lreg(op.d) ? default_constants[op.d - 11] : op.instruction.field(8, 16));
}

Lanes combined_value(const Lanes& old, const Lanes& given, const Operation& op) {
    switch (op.mode & 6) {
        case 2: return each(std::bit_or{}, old, given);
        case 4: return each(std::bit_and{}, old, given);
        case 6: return each(std::bit_xor{}, old, given);
        default: return given;
    }
}

}  // namespace

void configure(Registers& registers, const Operation& op) {
    if (op.d == 9 || op.d == 10) undefined("VD " + std::to_string(op.d));
    Lanes& word = is_constant_lreg(op.d) ? registers.lregs[op.d] : registers.settings[op.d];
    Lanes value = given_value(registers, op);
    if (op.d == setting::macro_options || op.d == setting::lane_config) {
        // An immediate does not reach LaneConfig's top two bits.
        const std::uint32_t reach = op.d == setting::macro_options ? 0xFFF : op.has(1) ? 0xFFFF : 0x3FFFF;
        value = each([=](std::uint32_t x, std::uint32_t old) { return merge(reach, x, old); },
                     combined_value(word, value, op), word);
    }
    word = select(configured_lanes(registers, op), value, word);
    if (op.d == setting::lane_config) registers.modes = modes_of(word);
}

bool keep_as_template(Registers& registers, const Operation& op) {
    const LaneMask closed = registers.modes.backdoor_closed;
    if (op.d < 12 || op.opcode() == Opcode::sfpconfig || closed == all_lanes) return false;
    if (closed != 0) unmodelled("VD 12 to 15 while DISABLE_BACKDOOR_LOAD differs between lanes");
    registers.settings[setting::first_template + op.d - 12].fill(op.instruction.word);
    return true;
}

}  // namespace stripesim::coprocessor::sfpu
