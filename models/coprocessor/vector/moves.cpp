#include <algorithm>
#include <array>
#include <cstdint>
#include <string>

#include "models/coprocessor/vector/instructions.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

/// Each row moves one lane up, and its first lane takes the last of the same row of `entering`.
Lanes slide_rows(const Lanes& value, const Lanes& entering) {
    return generate(
        [&](std::uint32_t lane) { return lane % row_length == 0 ? entering[lane + 7] : value[lane - 1]; });
}

Lanes rotate_rows(Registers& r, const Operation& op) {
    if (!r.is_blackhole && op.d < 12) r.last_rotated = r[op.c];
    return slide_rows(r[op.c], r[op.c]);
}

/// LRegs 0 to 3 as a queue.
void enqueue(Registers& r, const Lanes& entering) {
    for (std::uint32_t lreg = 0; lreg < 3; ++lreg) r.write(lreg, r[lreg + 1]);
    r.write(3, entering);
}

/// By SFPSWAP's mode, the lanes in which VD gets the lesser value.
constexpr std::array<LaneMask, 16> lesser_to_vd{0,          0xFFFFFFFF, 0x0000FFFF, 0x00FF00FF, 0xFF0000FF,
                                                0x000000FF, 0x0000FF00, 0x00FF0000, 0xFF000000};

}  // namespace

void transpose(Registers& registers) {
    std::array<Lanes, 8> result;
    for (std::size_t lreg = 0; lreg < result.size(); ++lreg) {
        for (std::size_t row = 0; row < 4; ++row) {
            const Lanes& source = registers.lregs[lreg / 4 * 4 + row];
            std::copy_n(&source[lreg % 4 * row_length], row_length, &result[lreg][row * row_length]);
        }
    }
    for (std::uint32_t lreg = 0; lreg < result.size(); ++lreg) registers.write(lreg, result[lreg]);
}

void shuffle(Registers& registers, const Operation& op) {
    const auto next_row = [&](std::uint32_t lane) { return lane < 24 ? registers[0][lane + row_length] : 0; };
    switch (op.mode) {
        case 0: return enqueue(registers, {});
        case 1: return enqueue(registers, generate(next_row));
        case 2: return enqueue(registers, rotate_rows(registers, op));
        case 3: return registers.write(op.target, rotate_rows(registers, op));
        case 4: return registers.write(op.target, slide_rows(registers[op.c], registers.last_rotated));
        case 5: return registers.write(op.target, shifted(registers[op.b], registers[op.c], false));
        case 6: return registers.write(op.target, shifted(registers[op.b], broadcast(op.immediate()), false));
        default: undefined("Mod1 " + std::to_string(op.mode));
    }
}

Swap::Swap(const Registers& registers, const Operation& op) : op_(op), enabled_(registers.enabled()) {
    if (op.mode == 0) return;
    exchanged_ = lanes_below(registers[op.c], registers[op.b]) ^ ~lesser_to_vd[op.mode] ^
                 registers.modes.swaps_reversed;
}

void Swap::finish(Registers& registers) const {
    const Lanes for_d = select(exchanged_, registers[op_.c], registers[op_.b]);
    const Lanes for_c = select(exchanged_, registers[op_.b], registers[op_.c]);
    // In these lanes, LRegs 4 to 7 hold the indices of the values in LRegs 0 to 3, and move with them.
    const LaneMask indexed = registers.modes.swaps_indices & enabled_;
    // A macro can make VC and VD the same, and then VC's value stays.
    registers.write(op_.target, for_d, op_.d < 4 ? enabled_ : enabled_ & ~indexed);
    registers.write(op_.c, for_c, op_.c < 4 ? enabled_ : enabled_ & ~indexed);
    if (indexed == 0) return;
    const Lanes index_of_d = registers[4 + op_.d % 4];
    registers.write(4 + op_.d % 4, registers[4 + op_.c % 4], indexed & exchanged_);
    registers.write(4 + op_.c % 4, index_of_d, indexed & exchanged_);
}

}  // namespace stripesim::coprocessor::sfpu
