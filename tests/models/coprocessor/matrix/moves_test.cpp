
#include "tests/models/coprocessor/matrix/matrix_rig.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::coprocessor {
namespace {

/// Each datum of the first 16 rows is its own place, counted from 1.
void number_the_data(Src::Bank& bank) {
    for (std::uint32_t at = 0; at < 256; ++at)
        bank.rows[at / 16][at % 16] = MatrixRig::datum(static_cast<float>(at + 1));
}

TEST_CASE("A face goes through Dst and SrcB and comes back transposed") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole));
    number_the_data(rig.state.src[0].computing());
    for (const std::uint32_t row : {0U, 8U}) rig.run(Opcode::mova2d, row << 17 | 2 << 12 | (32 + row));
    for (const std::uint32_t row : {0U, 4U, 8U, 12U})
        CHECK(rig.run(Opcode::movd2b, (16 + row) << 17 | 2 << 12 | (32 + row)).read_block == 4 + row / 8);
    rig.run(Opcode::trnspsrcb);
    rig.run(Opcode::movb2a, 40 << 17 | 2 << 12 | 20);
    CHECK(rig.a(41)[2] == MatrixRig::datum(2 * 16 + 5 + 1));
    rig.run(Opcode::movd2a, 50 << 17 | 33);
    CHECK(rig.a(50) == rig.a(1));
    CHECK(rig.a(51)[0] == 0);
}

TEST_CASE("MOVB2D moves one row or four, and broadcasts a row or a column") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole));
    number_the_data(rig.state.src[1].computing());
    const auto move = [&](std::uint32_t mode, std::uint32_t to) {
        rig.run(Opcode::movb2d, 5 << 17 | mode << (rig.state.is_blackhole() ? 11 : 12) | to);
    };
    move(0, 1);
    CHECK(rig.bf16_at(1, 2) == 5 * 16 + 3);
    CHECK(rig.bf16_at(2, 2) == 0);
    move(2, 8);
    CHECK(rig.bf16_at(15, 2) == 5 * 16 + 3);
    move(5, 16);
    CHECK(rig.bf16_at(19, 2) == 7 * 16 + 1);
    rig.state.unmoved_columns = 1 << 2;
    move(4, 16);
    CHECK(rig.bf16_at(19, 2) == 7 * 16 + 1);
    CHECK(rig.bf16_at(19, 3) == 7 * 16 + 4);
}

TEST_CASE("Any 32 bits pass through SrcB in two halves, unless zero exponents are flushed") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole), DataFormat::fp32,
                  MatrixRig::fp32_enabled);
    const bool keeps = GENERATE(false, true);
    rig.state.config.banks[0][2] = keeps ? 1 : 0;
    rig.fill_wide_row(0, 0xC1234500);
    rig.run(Opcode::movd2b);
    rig.run(Opcode::movd2b, 1 << 23 | 1 << 17);
    rig.configure(DataFormat::tf32);
    rig.run(Opcode::movb2d, 9);
    CHECK(rig.word_at(9, 7) == 0xC1230000);
    rig.configure(DataFormat::fp32);
    rig.run(Opcode::movb2d, 1 << 23 | 1 << 17 | 9);
    CHECK(rig.word_at(9, 7) == (keeps ? 0xC1234500 : 0xC1230000));
}

TEST_CASE("Moves keep ten bits of mantissa for TF32 and FP16") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole), DataFormat::tf32,
                  MatrixRig::fp32_enabled);
    rig.fill_wide_row(0, 0x3FFFFFFF);
    rig.run(Opcode::movd2a);
    rig.run(Opcode::mova2d, 1);
    CHECK(rig.word_at(1, 0) == 0x3FFFE000);

    rig.configure(DataFormat::bf16, MatrixRig::fp32_enabled);
    rig.thread_word(56, 55) = 1;
    rig.a(0)[0] = layout::fp16_to_src(0xBFFF);
    rig.run(Opcode::mova2d, 100);
    CHECK(rig.state.dst.read16(100)[0] == layout::fp16_to_dst(0xBFFF));
    rig.run(Opcode::movd2b, 100);
    CHECK(rig.b(0)[0] == rig.a(0)[0]);
}

TEST_CASE("Shifts move a row by one column") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole));
    rig.b(3) = {1, 2, 3};
    rig.run(Opcode::shiftxb, 3);
    CHECK(rig.b(3) == Src::Row{2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1});
    rig.run(Opcode::shiftxb, 1 << 10 | 3);
    CHECK(rig.b(3) == Src::Row{3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0});

    rig.a(33) = {1, 2, 3};
    rig.run(Opcode::mova2d, 40 << 17);
    rig.run(Opcode::shiftxa, 2);
    CHECK(rig.a(1) == Src::Row{0, 1, 2, 3});
    rig.run(Opcode::shiftxa, 3);
    CHECK(rig.a(1) == Src::Row{2, 3});
}

TEST_CASE("ZEROACC marks a row, a face or a half of Dst") {
    MatrixRig wormhole(Generation::wormhole);
    const auto& marks = wormhole.state.dst.is_undefined;
    wormhole.run(Opcode::zeroacc, 1 << 19 | 0xFF);
    CHECK(marks.none());
    wormhole.run(Opcode::zeroacc, 5 << 19 | 1);
    CHECK(marks == 0x00FF00FF00000000);
    wormhole.run(Opcode::zeroacc, 2 << 19 | 1);
    CHECK(marks.count() == 16 + 512);
    CHECK(marks[512]);
    wormhole.configure(DataFormat::bf16, MatrixRig::fp32_enabled);
    wormhole.run(Opcode::zeroacc, 132);
    CHECK((marks[260] && marks[132]));

    MatrixRig blackhole(Generation::blackhole);
    const auto& rows = blackhole.state.dst.is_undefined;
    blackhole.thread_word(1, 1) = 512;
    blackhole.run(Opcode::zeroacc, 1 << 19 | 1);
    CHECK(rows >> 512 == 0xFFFF0000);
    blackhole.run(Opcode::zeroacc, 1 << 19 | 1 << 17 | 1);
    blackhole.state.config.banks[0][220] = 8;
    blackhole.run(Opcode::zeroacc, 1 << 19 | 1);
    CHECK(rows == 0xFFFF0000);
}

TEST_CASE("With Dst's zero flags disabled, a move reads what an undefined row held") {
    MatrixRig rig(Generation::blackhole, DataFormat::bf16, MatrixRig::fp32_enabled);
    rig.fill_wide_row(0, 0x40000000);
    rig.run(Opcode::zeroacc, 3 << 19);
    rig.state.config.banks[0][2] = 2;
    rig.run(Opcode::movd2b);
    CHECK(rig.b(0)[0] == MatrixRig::datum(2));
    CHECK(rig.state.dst.is_undefined[0]);
}

TEST_CASE("ZEROSRC fills the bank that it names") {
    MatrixRig rig(Generation::wormhole);
    Src& src = rig.state.src[0];
    src.unpacker_bank = 1;
    rig.run(Opcode::zerosrc, 1 << 4 | 1 << 2 | 3);
    CHECK(rig.b(0)[0] == 0);
    rig.run(Opcode::zerosrc, 1);
    CHECK(src.banks[1].rows[63][15] == 0);
    CHECK(src.banks[0].rows[63][15] == 0x7FFFF);
    rig.run(Opcode::zerosrc, 1 << 3 | 1);
    CHECK(src.banks[0].rows[63][15] == 0);
}

TEST_CASE("Instructions wait for the banks that they read, and give back those that they name") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole));
    const auto needs = [&](Opcode opcode) {
        return rig.unit.needs({static_cast<std::uint32_t>(opcode) << 24}).computing_valid;
    };
    CHECK(needs(Opcode::gmpool) == 3);
    CHECK(needs(Opcode::mova2d) == 1);
    CHECK(needs(Opcode::movb2a) == 2);
    CHECK(needs(Opcode::movd2b) == 0);

    auto& [a, b] = rig.state.src;
    for (Src& src : rig.state.src) src.banks[0].is_valid = src.banks[1].is_valid = true;
    rig.thread_word(5, 7) = 2;
    rig.run(GENERATE(Opcode::mvmul, Opcode::setrwc), 3 << 22);
    CHECK((a.matrix_bank == 1 && !a.banks[0].is_valid));
    CHECK((b.matrix_bank == 1 && b.banks[0].is_valid));
    rig.run(Opcode::cleardvalid, 2 << 22 | 2);
    CHECK((b.matrix_bank == 1 && !b.banks[1].is_valid));
    rig.run(Opcode::cleardvalid, 1);
    CHECK((a.matrix_bank == 0 && !a.banks[1].is_valid && !b.banks[0].is_valid));
}

TEST_CASE("Counters are set, stepped and returned to their margins") {
    MatrixRig rig(GENERATE(Generation::wormhole, Generation::blackhole));
    const Rwc& rwc = rig.rwc();
    rig.run(Opcode::setrwc, 3 << 14 | 2 << 10 | 1 << 6 | 7);
    rig.run(Opcode::incrwc, 4 << 14 | 4 << 10 | 4 << 6);
    rig.run(Opcode::incrwc, 1 << 18 | 8 << 6);
    CHECK((rwc.src_a.value == 9 && rwc.src_b.value == 6 && rwc.dst.value == 7));
    rig.run(Opcode::setrwc, 1 << 21 | 1 << 19 | 1 << 14 | 1 << 10 | 2);
    CHECK((rwc.src_a.value == 9 && rwc.src_b.value == 3 && rwc.dst.margin == 8));

    // Modifier 1 steps Dst by 8 and the fidelity phase by 1. On Wormhole it then selects modifier 5.
    rig.thread_word(24, 29) = 1 << 13 | 8;
    rig.thread_word(49, 48) = 1 << 4 | 1;
    rig.run(Opcode::mvmul, rig.state.is_blackhole() ? 1 << 14 : 1 << 15);
    CHECK((rwc.dst.value == 16 && rwc.fidelity_phase == 1));
    rig.run(Opcode::gapool, 1 << 15);
    CHECK(rwc.dst.value == (rig.state.is_blackhole() ? 24 : 16));
}

}  // namespace
}  // namespace stripesim::coprocessor
