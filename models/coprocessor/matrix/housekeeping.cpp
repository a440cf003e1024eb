#include "models/coprocessor/matrix/instructions.hpp"

namespace stripesim::coprocessor::matrix {
namespace {

/// DEST_ACCESS_CFG_zeroacc_absolute_tile_mode.
constexpr ConfigField absolute_faces{{}, {220, 3, 1}};

constexpr std::uint32_t face_rows = 16;

/// Blackhole's ZEROACC can also take its marks away again.
struct Marking {
    bool is_wide = false;
    bool undefines = true;
};

/// ZEROACC goes by its own idea of a row's width, and is not swizzled.
void mark_row(const Step& step, Marking marking, std::uint32_t row) {
    const std::uint32_t remapped = step.state.dst.remapped_row(row);
    step.state.dst.is_undefined[marking.is_wide ? Dst::high_half_row(remapped) : remapped] =
        marking.undefines;
}

void mark_one_row(const Step& step, Marking marking) {
    const std::uint32_t row = step.dst_row();
    if (step.state.is_blackhole()) return mark_row(step, marking, row);
    mark_row(step, {step.accumulates_wide()}, row);
    // Wormhole's erratum: a wide row that is stored in another quarter of Dst marks its narrow namesake too.
    if (Dst::high_half_row(row) / 256 != row / 256) mark_row(step, {}, row);
}

void mark_face(const Step& step, Marking marking) {
    const std::uint32_t faces = Dst::row_count / face_rows / (marking.is_wide ? 2 : 1);
    std::uint32_t face = step.instruction.field(0, 8);
    if (step.state.is_blackhole()) {
        const bool is_in_upper_half = step.dst_row() >= faces / 2 * face_rows;
        if (is_in_upper_half && step.config(absolute_faces) == 0) face += faces / 2;
        face %= faces;
    }
    // tt-llk names a face past the end on Wormhole, just to move the counters.
    if (face >= faces) return;
    for (std::uint32_t row = 0; row < face_rows; ++row) mark_row(step, marking, face * face_rows + row);
}

void mark_stored_rows(Dst& dst, Marking marking, std::uint32_t first, std::uint32_t count) {
    const auto rows = ~decltype(dst.is_undefined){} >> (Dst::row_count - count) << first;
    dst.is_undefined = marking.undefines ? dst.is_undefined | rows : dst.is_undefined & ~rows;
}

Marking marking_of(const Step& step) {
    const Instruction instruction = step.instruction;
    if (step.state.is_blackhole()) {
        if (instruction.flag(21)) undefined("a mode above 3");
        return {instruction.flag(18), !instruction.flag(17)};
    }
    if (instruction.flag(18)) undefined("Revert");
    return {instruction.flag(21)};
}

}  // namespace

void zero_dst(const Step& step) {
    constexpr std::uint32_t half = Dst::row_count / 2;
    const Marking marking = marking_of(step);
    switch (step.instruction.field(19, 2)) {
        case 0: mark_one_row(step, marking); break;
        case 1: mark_face(step, marking); break;
        case 2: return mark_stored_rows(step.state.dst, marking, step.instruction.field(0, 1) * half, half);
        default: return mark_stored_rows(step.state.dst, marking, 0, Dst::row_count);
    }
    step.advance_counters();
}

void zero_src(const Step& step) {
    const Instruction instruction = step.instruction;
    for (const std::uint32_t index : {src_a, src_b}) {
        if ((instruction.word >> index & 1) == 0) continue;
        Src& src = step.state.src[index];
        // SrcA can be filled with its least number instead.
        Src::Row row;
        row.fill(index == src_a && instruction.flag(4) ? 0x7FFFF : 0);
        const std::uint32_t bank = instruction.flag(3) ? src.matrix_bank : src.unpacker_bank;
        src.banks[bank].rows.fill(row);
        if (instruction.flag(2)) src.banks[bank ^ 1].rows.fill(row);
    }
}

void set_counters(const Step& step) {
    const Instruction instruction = step.instruction;
    Rwc& rwc = step.rwc;
    if (instruction.flag(0))
        rwc.src_a.set(instruction.field(6, 4) + (instruction.flag(18) ? rwc.src_a.margin : 0));
    if (instruction.flag(1))
        rwc.src_b.set(instruction.field(10, 4) + (instruction.flag(19) ? rwc.src_b.margin : 0));
    if (instruction.flag(21)) {
        rwc.dst.set(instruction.field(14, 4) + rwc.dst.value);
    } else if (instruction.flag(2)) {
        rwc.dst.set(instruction.field(14, 4) + (instruction.flag(20) ? rwc.dst.margin : 0));
    }
    if (instruction.flag(3)) rwc.fidelity_phase = 0;
    step.flip_banks();
}

void increment_counters(const Step& step) {
    const Instruction instruction = step.instruction;
    step.rwc.src_a.modify(instruction.field(6, 4), instruction.flag(18), false);
    step.rwc.src_b.modify(instruction.field(10, 4), instruction.flag(19), false);
    step.rwc.dst.modify(instruction.field(14, 4), instruction.flag(20), false);
}

void give_back_banks(const Step& step) {
    const Instruction instruction = step.instruction;
    for (const std::uint32_t index : {src_a, src_b}) {
        Src& src = step.state.src[index];
        if (instruction.flag(0)) {
            src.matrix_bank = src.unpacker_bank = 0;
            for (Src::Bank& bank : src.banks) {
                bank.is_valid = false;
                bank.format = DataFormat::fp32;
            }
        } else if ((instruction.field(22, 2) >> index & 1) != 0) {
            src.computing().is_valid = false;
            if (!instruction.flag(1)) src.matrix_bank ^= 1;
        }
    }
}

}  // namespace stripesim::coprocessor::matrix
