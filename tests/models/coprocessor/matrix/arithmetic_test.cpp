
#include "tests/models/coprocessor/matrix/matrix_rig.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::coprocessor {
namespace {

std::uint32_t int8_datum(int value) {
    if (value == 0) return 0;
    return static_cast<std::uint32_t>(value < 0 ? 0x400 - value : value) << 8 | 16;
}

void run_four_phases(MatrixRig& rig, Opcode opcode) {
    for (std::uint32_t phase = 0; phase < 4; ++phase) {
        rig.rwc().fidelity_phase = phase;
        rig.run(opcode);
    }
}

TEST_CASE("One fidelity phase multiplies leading bits, and four give BF16's exact product") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole), DataFormat::bf16,
                  MatrixRig::fp32_enabled);
    rig.a(3)[5] = MatrixRig::datum(255);
    rig.b(2)[3] = MatrixRig::datum(-255);
    rig.run(Opcode::mvmul, 8);
    CHECK(rig.fp32_at(10, 5) == 248 * -254);
    run_four_phases(rig, Opcode::mvmul);
    CHECK(rig.fp32_at(2, 5) == 255 * -255);
}

TEST_CASE("A product's rows follow the counters and the offsets, and an undefined row is zero") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole));
    rig.a(16).fill(MatrixRig::datum(3));
    for (std::uint32_t row = 0; row < 8; ++row)
        rig.b(8 + row)[0] = MatrixRig::datum(static_cast<float>(row + 1));
    rig.rwc().src_a.set(16);
    rig.rwc().src_b.set(10);
    rig.rwc().dst.set(16);
    rig.thread_word(1, 1) = 512;
    rig.state.config.banks[0][6] = 64;

    SECTION("MVMUL and DOTPV accumulate eight rows") {
        const MatrixWork work = rig.run(Opcode::mvmul, 8);
        CHECK(work.kind == MatrixWork::Kind::multiply);
        CHECK(work.read_block == 600 / 8);
        CHECK(work.written_block == 600 / 8);
        rig.run(Opcode::dotpv, 8);
        CHECK(rig.bf16_at(607, 15) == 2 * 3 * 8);
        rig.run(Opcode::zeroacc, 3 << 19);
        rig.run(Opcode::mvmul, 8);
        CHECK(rig.bf16_at(607, 15) == 3 * 8);
    }
    SECTION("GAPOOL makes four") {
        rig.run(Opcode::gapool, 1 << 19 | 4);
        CHECK(rig.bf16_at(595, 0) == 0);
        CHECK(rig.bf16_at(599, 0) == 3 * 4);
        CHECK(rig.bf16_at(600, 0) == 0);
    }
    SECTION("A repeated row of SrcB goes to every other row") {
        rig.run(Opcode::mvmul, 1 << 19 | 1);
        for (std::uint32_t row = 0; row < 8; ++row)
            CHECK(rig.bf16_at(592 + row, 0) == (row % 2 == 1 ? 9.F : 0.F));
    }
}

TEST_CASE("Element-wise instructions broadcast SrcB, and add to Dst only when asked") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole));
    rig.a(2)[3] = MatrixRig::datum(20);
    rig.b(2)[3] = MatrixRig::datum(1);
    rig.b(2)[0] = MatrixRig::datum(2);
    rig.b(0)[3] = MatrixRig::datum(3);
    rig.b(0)[0] = MatrixRig::datum(4);
    for (std::uint32_t broadcast = 0; broadcast < 4; ++broadcast) {
        const auto b = static_cast<float>(broadcast + 1);
        CHECK_FALSE(rig.run(Opcode::elwadd, broadcast << 19).read_block);
        CHECK(rig.bf16_at(2, 3) == 20 + b);
        CHECK(rig.run(Opcode::elwsub, 1 << 21 | broadcast << 19).read_block == 0);
        CHECK(rig.bf16_at(2, 3) == 40);
        rig.run(Opcode::elwmul, broadcast << 19);
        CHECK(rig.bf16_at(2, 3) == 40 + 20 * b);
    }
}

TEST_CASE("Only Wormhole misnormalises a sum of minus one in the last place") {
    for (const Generation generation : {Generation::wormhole, Generation::blackhole}) {
        MatrixRig rig(generation, DataFormat::bf16, MatrixRig::fp32_enabled);
        rig.a(0)[0] = MatrixRig::datum(1);
        rig.fill_wide_row(0, 0xBF800001);
        rig.run(Opcode::elwadd, 1 << 21);
        CHECK(rig.fp32_at(0, 0) == (generation == Generation::wormhole ? -16 : -0x1p-23F));
    }
}

TEST_CASE("Blackhole goes by the format that was unpacked, and Wormhole by its configuration") {
    const auto copied = [](Generation generation, std::uint16_t implication_disabled) {
        MatrixRig rig(generation);
        rig.state.src[0].computing().format = DataFormat::fp16;
        if (rig.state.is_blackhole()) rig.state.config.threads[0][2] = implication_disabled;
        rig.a(0)[0] = layout::fp16_to_src(0x3E00);
        rig.run(Opcode::elwadd);
        return rig.state.dst.read16(0)[0];
    };
    // The mantissa is one half, and the exponent 15.
    CHECK(copied(Generation::blackhole, 0) == layout::fp16_to_dst(0x3E00));
    CHECK(copied(Generation::blackhole, 1) == layout::bf16_to_dst(15 << 7 | 0x40));

    for (const Generation generation : {Generation::wormhole, Generation::blackhole}) {
        MatrixRig rig(generation, DataFormat::bf16, MatrixRig::fp32_enabled);
        rig.a(0)[0] = MatrixRig::datum(1025);
        rig.run(Opcode::elwadd);
        CHECK(rig.fp32_at(0, 0) == (generation == Generation::wormhole ? 1024.F : 1025.F));
    }
}

TEST_CASE("Integers are exact in sign and magnitude, and saturate") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole), DataFormat::int8,
                  MatrixRig::int8_enabled);
    rig.a(0)[0] = int8_datum(255);
    rig.b(0)[0] = int8_datum(-1023);
    run_four_phases(rig, GENERATE(Opcode::mvmul, Opcode::elwmul));
    CHECK(rig.word_at(0, 0) == (0x80000000 | 255 * 1023));
    rig.run(Opcode::elwadd);
    CHECK(rig.word_at(0, 0) == (0x80000000 | 768));
    rig.fill_wide_row(0, 0x7FFFFF00);
    rig.run(Opcode::elwsub, 1 << 21);
    CHECK(rig.word_at(0, 0) == 0x7FFFFFFF);
    rig.run(Opcode::zeroacc, 3 << 19);
    rig.run(Opcode::gmpool, 1 << 19);
    CHECK(rig.word_at(0, 0) == 255);
}

TEST_CASE("GMPOOL takes each column's greatest, scaled by SrcB's powers of two") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole));
    rig.b(0).fill(MatrixRig::datum(1));
    for (std::uint32_t row = 0; row < 16; ++row) rig.a(row).fill(MatrixRig::datum(-9));
    rig.a(12)[1] = MatrixRig::datum(-3);
    rig.a(5)[2] = MatrixRig::datum(7);
    rig.run(Opcode::zeroacc, 3 << 19);

    SECTION("An undefined row is less than any number, and a defined one takes part") {
        rig.run(Opcode::gmpool, 1 << 19 | 4);
        CHECK(rig.bf16_at(4, 0) == -9);
        CHECK(rig.bf16_at(4, 1) == -3);
        CHECK_FALSE(rig.state.dst.is_undefined[7]);
        rig.a(5)[2] = MatrixRig::datum(6);
        rig.run(Opcode::gmpool, 1 << 19 | 4);
        CHECK(rig.bf16_at(4, 2) == 7);
    }
    SECTION("A scale's mantissa is ignored, and its zero leaves the row out") {
        rig.b(0)[5] = MatrixRig::datum(5);
        rig.b(0)[12] = 0;
        rig.run(Opcode::gmpool, 1 << 19);
        CHECK(rig.bf16_at(0, 1) == -9);
        CHECK(rig.bf16_at(0, 2) == 28);
    }
    SECTION("An index comes in the low half, where row 5 is called 7") {
        rig.configure(DataFormat::bf16, MatrixRig::fp32_enabled);
        rig.fill_wide_row(0, 0);
        rig.run(Opcode::gmpool, 1 << 19 | 1 << 14);
        CHECK(rig.word_at(0, 2) == 0x40E00117);
    }
}

TEST_CASE("The matrix unit refuses by name what it does not model") {
    MatrixRig rig(Generation::wormhole, DataFormat::bf16, 1);
    CHECK_THAT(rig.refusal(Opcode::mvmul), ContainsSubstring("stochastic rounding"));
    CHECK_THAT(rig.refusal(Opcode::conv3s1), ContainsSubstring("earlier chips"));
    CHECK_THAT(rig.refusal(Opcode::gmpool), ContainsSubstring("DIM_1X16"));
    CHECK_THAT(rig.refusal(Opcode::movdbgb2d), ContainsSubstring("Wormhole lacks"));
    CHECK_THAT(rig.refusal(Opcode::movd2b, 1 << 23), ContainsSubstring("16-bit Dst"));
    CHECK_THAT(rig.refusal(Opcode::shiftxa, 2), ContainsSubstring("follows no instruction"));
}

}  // namespace
}  // namespace stripesim::coprocessor
