#include <algorithm>
#include <cstring>

#include "models/coprocessor/matrix/datapath.hpp"
#include "models/coprocessor/matrix/instructions.hpp"

namespace stripesim::coprocessor::matrix {
namespace {

/// Evenly spaced rows. With no stride, one row over and over.
struct Rows {
    std::uint32_t first = 0;
    std::uint32_t stride = 1;
    std::uint32_t count = block_rows;
};

Controls controls_of(const Step& step) {
    const Precision precision = step.arithmetic_precision();
    if (precision.style != Style::int8) step.refuse_other_rounding();
    return {precision, step.fidelity_phase(), step.keeps_denormals(), !step.state.is_blackhole()};
}

template <class Data>
Data gather_src(const Step& step, const Controls& controls, std::uint32_t src, std::uint32_t first,
                std::uint32_t stride = 1) {
    const std::uint32_t passed = controls.precision.style == Style::int8 ? ~0U : step.passed_bits(src);
    Data data;
    for (std::size_t start = 0; start < data.size(); start += column_count, first += stride) {
        Src::Row row = step.src_row(src, first);
        for (std::uint32_t& datum : row) datum &= passed;
        std::memcpy(&data[start], row.data(), sizeof row);
    }
    return data;
}

/// SrcB's aligned block, or any one row of it eight times.
Block gather_src_b(const Step& step, const Controls& controls, bool repeats_row) {
    const std::uint32_t row = step.rwc.src_b.value;
    return gather_src<Block>(step, controls, src_b, repeats_row ? row : row & ~7U, repeats_row ? 0 : 1);
}

Block gather_dst(const Step& step, const Controls& controls, Rows rows) {
    Block data;
    for (std::uint32_t i = 0; i < rows.count; ++i) {
        const Dst::Row32 row = step.read_dst(rows.first + i * rows.stride, controls.precision.is_wide);
        std::copy(row.begin(), row.end(), &data[std::size_t{i} * column_count]);
    }
    return data;
}

void scatter_dst(const Step& step, const Controls& controls, Rows rows, const Block& data) {
    for (std::uint32_t i = 0; i < rows.count; ++i) {
        Dst::Row32 row;
        std::copy_n(&data[std::size_t{i} * column_count], column_count, row.begin());
        step.write_dst(rows.first + i * rows.stride, controls.precision.is_wide, row);
    }
}

}  // namespace

MatrixWork multiply_matrices(const Step& step) {
    const Instruction instruction = step.instruction;
    const bool repeats_row = instruction.opcode() == Opcode::mvmul && instruction.flag(19);
    Rows rows{step.dst_row() & ~7U};
    // A repeated row's product goes to the block's even rows, or to its odd ones.
    if (repeats_row) rows = {step.dst_row() & ~6U, 2, 4};
    if (instruction.opcode() == Opcode::gapool) {
        if (instruction.flag(14)) unmodelled("max_pool_index_en");
        rows = {step.dst_row() & ~3U, 1, 4};
    }

    const Controls controls = controls_of(step);
    alignas(64) const Face a = gather_src<Face>(step, controls, src_a, step.rwc.src_a.value & ~7U);
    alignas(64) const Block b = gather_src_b(step, controls, repeats_row);
    alignas(64) Block dst = gather_dst(step, controls, rows);
    if (controls.precision.style == Style::int8) {
        add_integer_matrix_product(controls, a, b, rows.count, dst);
    } else {
        add_float_matrix_product(controls, a, b, rows.count, dst);
    }
    scatter_dst(step, controls, rows, dst);
    return {MatrixWork::Kind::multiply, block_of(rows.first), block_of(rows.first)};
}

MatrixWork combine_elements(const Step& step) {
    const Instruction instruction = step.instruction;
    const Controls controls = controls_of(step);
    const Block a = gather_src<Block>(step, controls, src_a, step.rwc.src_a.value & ~7U);
    Block b = gather_src_b(step, controls, instruction.flag(20));
    if (instruction.flag(19)) {
        for (std::size_t start = 0; start < block_size; start += column_count)
            std::fill_n(&b[start + 1], column_count - 1, b[start]);
    }
    if (instruction.opcode() == Opcode::elwsub) {
        for (std::uint32_t& datum : b) datum ^= 0x40000;
    }

    const Rows rows{step.dst_row() & ~7U};
    const bool multiplies = instruction.opcode() == Opcode::elwmul;
    const bool accumulates = multiplies || instruction.flag(21);
    Block dst = accumulates ? gather_dst(step, controls, rows) : Block{};
    if (controls.precision.style == Style::int8) {
        multiplies ? add_integer_products(controls, a, b, dst) : add_integer_sums(controls, a, b, dst);
    } else {
        multiplies ? add_float_products(controls, a, b, dst) : add_float_sums(controls, a, b, dst);
    }
    scatter_dst(step, controls, rows, dst);

    MatrixWork work{
        multiplies ? MatrixWork::Kind::multiply : MatrixWork::Kind::add, {}, block_of(rows.first)};
    if (accumulates) work.read_block = work.written_block;
    return work;
}

}  // namespace stripesim::coprocessor::matrix
