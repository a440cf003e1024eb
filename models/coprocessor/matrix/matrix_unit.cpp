#include "models/coprocessor/matrix/matrix_unit.hpp"

#include "models/coprocessor/matrix/instructions.hpp"
#include "models/coprocessor/matrix/step.hpp"
#include "models/support/host_simd.hpp"

namespace stripesim::coprocessor {

using matrix::src_a;
using matrix::src_b;
using matrix::Step;

SrcNeeds MatrixUnit::needs(Instruction instruction) const {
    switch (instruction.opcode()) {
        case Opcode::mvmul:
        case Opcode::dotpv:
        case Opcode::gapool:
        case Opcode::gmpool:
        case Opcode::elwmul:
        case Opcode::elwadd:
        case Opcode::elwsub: return {.computing_valid = 1 << src_a | 1 << src_b};
        case Opcode::mova2d:
        case Opcode::shiftxa: return {.computing_valid = 1 << src_a};
        case Opcode::movb2d:
        case Opcode::movb2a:
        case Opcode::shiftxb:
        case Opcode::trnspsrcb: return {.computing_valid = 1 << src_b};
        // LLK gives back banks that it has not read, and counts on their being there by then.
        case Opcode::setrwc: return {.computing_valid = Step(state_, instruction).banks_given_back()};
        case Opcode::cleardvalid:
            return {.computing_valid =
                        static_cast<std::uint8_t>(instruction.flag(0) ? 0 : instruction.field(22, 2))};
        default: return {};
    }
}

MatrixWork MatrixUnit::execute(Instruction instruction) {
    const Step step(state_, instruction);
    switch (instruction.opcode()) {
        case Opcode::mvmul:
        case Opcode::dotpv:
        case Opcode::gapool: return end_arithmetic(step, vectorised([&] { return multiply_matrices(step); }));
        case Opcode::gmpool: return end_arithmetic(step, vectorised([&] { return pool_maxima(step); }));
        case Opcode::elwmul:
        case Opcode::elwadd:
        case Opcode::elwsub: return end_arithmetic(step, vectorised([&] { return combine_elements(step); }));
        case Opcode::mova2d:
        case Opcode::movdbga2d:
            return end_move(step, src_a, vectorised([&] { return move_src_a_to_dst(step); }));
        case Opcode::movdbgb2d:
            if (!state_.is_blackhole()) undefined("an instruction that Wormhole lacks");
            [[fallthrough]];
        case Opcode::movb2d:
            return end_move(step, src_b, vectorised([&] { return move_src_b_to_dst(step); }));
        case Opcode::movd2a: return end_move(step, src_a, move_dst_to_src(step, src_a));
        case Opcode::movd2b: return end_move(step, src_b, move_dst_to_src(step, src_b));
        case Opcode::movb2a: return end_move(step, src_a, move_src_b_to_src_a(step));
        case Opcode::shiftxb: return shift_src_b(step);
        default: control(step); return {};
    }
}

void MatrixUnit::control(const Step& step) {
    switch (step.instruction.opcode()) {
        case Opcode::shiftxa:
            if (!last_src_a_row_) unmodelled("a shift that follows no instruction on SrcA");
            return shift_src_a(step, *last_src_a_row_ & ~15U);
        case Opcode::trnspsrcb: return transpose_src_b(step);
        case Opcode::zeroacc: return zero_dst(step);
        case Opcode::zerosrc: return zero_src(step);
        case Opcode::setrwc: return set_counters(step);
        case Opcode::incrwc: return increment_counters(step);
        case Opcode::cleardvalid: return give_back_banks(step);
        // No value depends on SrcB's operand cache, and the packers keep no histogram of exponents.
        case Opcode::gatesrcrst:
        case Opcode::clrexphist: return;
        default: unmodelled("an instruction left over from earlier chips");
    }
}

MatrixWork MatrixUnit::end_arithmetic(const Step& step, MatrixWork work) {
    last_src_a_row_ = step.rwc.src_a.value;
    step.flip_banks();
    step.advance_counters();
    return work;
}

MatrixWork MatrixUnit::end_move(const Step& step, std::uint32_t src, MatrixWork work) {
    last_src_a_row_.reset();
    if (src == src_a) last_src_a_row_ = step.instruction.field(17, 6) + step.rwc.src_a.value;
    step.advance_counters();
    return work;
}

}  // namespace stripesim::coprocessor
