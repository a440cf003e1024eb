#include <algorithm>
#include <utility>

#include "models/coprocessor/matrix/instructions.hpp"

namespace stripesim::coprocessor::matrix {
namespace {

std::uint32_t moved_columns(const Step& step) { return ~step.state.unmoved_columns & 0xFFFF; }
bool moves_low_halves(const Step& step) { return step.instruction.flag(23); }

/// The row of Src that a move's upper field names, at the start of its aligned group.
std::uint32_t named_src_row(const Step& step, std::uint32_t src, std::uint32_t group) {
    const Counter<6>& counter = src == src_a ? step.rwc.src_a : step.rwc.src_b;
    return (step.instruction.field(17, 6) + counter.value) & ~(group - 1);
}

Src::Row read_src(const Step& step, std::uint32_t src, std::uint32_t row) {
    const std::uint32_t passed = src == src_b ? step.passed_bits(src) : ~0U;
    const std::uint32_t nonzero_bits = step.keeps_denormals() ? ~0U : 0xFF;
    Src::Row data = step.src_row(src, row);
    for (std::uint32_t& datum : data) datum = (datum & nonzero_bits) == 0 ? 0 : datum & passed;
    return data;
}

void write_src(const Step& step, std::uint32_t src, std::uint32_t row, const Src::Row& data) {
    const std::uint32_t columns = moved_columns(step);
    Src::Row& target = step.src_row(src, row);
    for (std::uint32_t column = 0; column < column_count; ++column) {
        if ((columns >> column & 1) != 0) target[column] = data[column];
    }
}

/// Sixteen bits of each datum go to a narrow row or a wide row's low halves. TF32 fills a wide row.
void store_in_dst(const Step& step, DataFormat format, std::uint32_t row, Src::Row data) {
    const bool is_tf32 = format == DataFormat::tf32;
    const std::uint32_t exponent_bits = step.forces_fp16() || style_of(format) == Style::fp16 ? 0x1F : 0xFF;
    const std::uint32_t last_mantissa_bits = is_tf32 ? 0xE000 : 0;
    for (std::uint32_t& datum : data)
        datum = ((datum >> 3 & ~exponent_bits) | (datum & exponent_bits)) << 16 |
                (datum << 5 & last_mantissa_bits);

    if (moves_low_halves(step)) {
        if (is_tf32 && step.state.is_blackhole()) undefined("TF32 into the low halves of Dst");
        const Dst::Row32 old = is_tf32 ? data : step.read_dst(row, true);
        const std::uint32_t kept = is_tf32 ? ~0U : 0xFFFF0000;
        for (std::uint32_t column = 0; column < column_count; ++column)
            data[column] = (old[column] & kept) | data[column] >> 16;
    }
    step.write_dst(row, is_tf32 || moves_low_halves(step), data, moved_columns(step));
}

std::uint32_t src_datum(std::uint32_t stored, Style style, bool from_low_half) {
    if (style == Style::tf32)
        return from_low_half ? stored & 0x1FFF : layout::fp32_to_src(layout::dst_to_fp32(stored));
    const std::uint32_t half = from_low_half ? stored & 0xFFFF : stored >> 16;
    const std::uint32_t exponent_bits = style == Style::fp16 ? 0x1F : 0xFF;
    return (half & ~exponent_bits) << 3 | (half & exponent_bits);
}

}  // namespace

MatrixWork move_src_a_to_dst(const Step& step) {
    const std::uint32_t count = step.instruction.flag(13) ? 8 : 1;
    const std::uint32_t from = named_src_row(step, src_a, count);
    const std::uint32_t to = step.dst_row() & ~(count - 1);
    const DataFormat format = step.move_format(src_a);
    for (std::uint32_t i = 0; i < count; ++i)
        store_in_dst(step, format, to + i, read_src(step, src_a, from + i));
    return {MatrixWork::Kind::src_to_dst, {}, block_of(to)};
}

MatrixWork move_src_b_to_dst(const Step& step) {
    const Instruction mode{step.instruction.field(step.state.is_blackhole() ? 11 : 12, 3)};
    const bool repeats_row = mode.flag(1);
    const std::uint32_t group = mode.flag(2) && !repeats_row ? 4 : 1;
    const std::uint32_t count = repeats_row ? 8 : group;
    const std::uint32_t from = named_src_row(step, src_b, group);
    const std::uint32_t to = step.dst_row() & ~(count - 1);
    const DataFormat format = step.move_format(src_b);
    for (std::uint32_t i = 0; i < count; ++i) {
        Src::Row data = read_src(step, src_b, from + i % group);
        if (mode.flag(0)) std::fill(data.begin() + 1, data.end(), data[0]);
        store_in_dst(step, format, to + i, data);
    }
    return {MatrixWork::Kind::src_to_dst, {}, block_of(to)};
}

MatrixWork move_dst_to_src(const Step& step, std::uint32_t src) {
    const Style style = step.forces_fp16() ? Style::fp16 : style_of(step.move_format(src));
    const bool needs_wide = moves_low_halves(step) || style == Style::tf32;
    // tt-llk turns FP32 off to transpose wide rows, and relies on the debug bit to keep them wide.
    const bool is_wide = (step.accumulates_wide() && !step.forces_fp16()) ||
                         (needs_wide && step.state.dst.narrow_rows_are_high_halves);
    if (needs_wide && !is_wide) undefined("TF32 or low halves from a 16-bit Dst");

    const std::uint32_t count = step.instruction.flag(13) ? 4 : 1;
    const std::uint32_t from = step.dst_row() & ~(count - 1);
    const std::uint32_t to = named_src_row(step, src, count);
    for (std::uint32_t i = 0; i < count; ++i) {
        Dst::Row32 data = step.read_dst(from + i, is_wide);
        for (std::uint32_t& datum : data) datum = src_datum(datum, style, moves_low_halves(step));
        write_src(step, src, to + i, data);
    }
    return {
        src == src_a ? MatrixWork::Kind::dst_to_src_a : MatrixWork::Kind::dst_to_src_b, block_of(from), {}};
}

MatrixWork move_src_b_to_src_a(const Step& step) {
    const std::uint32_t count = step.instruction.flag(13) ? 4 : 1;
    const std::uint32_t from = (step.instruction.field(0, 6) + step.rwc.src_b.value) & ~(count - 1);
    const std::uint32_t to = named_src_row(step, src_a, count);
    for (std::uint32_t i = 0; i < count; ++i) write_src(step, src_a, to + i, read_src(step, src_b, from + i));
    return {MatrixWork::Kind::src_b_to_src_a, {}, {}};
}

MatrixWork shift_src_b(const Step& step) {
    Src::Row& row = step.src_row(src_b, step.instruction.field(0, 6) + step.rwc.src_b.value);
    std::rotate(row.begin(), row.begin() + 1, row.end());
    if (step.instruction.flag(10)) row.back() = 0;
    step.advance_counters();
    return {MatrixWork::Kind::shift_src_b, {}, {}};
}

void shift_src_a(const Step& step, std::uint32_t first_row) {
    if (step.instruction.field(1, 23) != 1) unmodelled("a shift other than by one column left or right");
    const bool goes_left = step.instruction.flag(0);
    for (std::uint32_t i = 0; i < column_count; ++i) {
        Src::Row row = step.src_row(src_a, first_row + i);
        (goes_left ? row.front() : row.back()) = 0;
        std::rotate(row.begin(), goes_left ? row.begin() + 1 : row.end() - 1, row.end());
        step.src_row(src_a, i) = row;
    }
}

void transpose_src_b(const Step& step) {
    constexpr std::uint32_t first = 16;
    for (std::uint32_t i = 0; i < column_count; ++i) {
        for (std::uint32_t j = 0; j < i; ++j)
            std::swap(step.src_row(src_b, first + i)[j], step.src_row(src_b, first + j)[i]);
    }
}

}  // namespace stripesim::coprocessor::matrix
