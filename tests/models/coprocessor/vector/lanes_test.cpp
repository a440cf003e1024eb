#include <array>
#include <cstdint>

#include "tests/models/coprocessor/vector/vector_bench.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

using enum Opcode;

/// Narrows the enabled lanes to these. Changes LReg 6.
void keep_lanes(VectorBench& bench, LaneMask lanes) {
    bench.set(6, select(lanes, broadcast(1), Lanes{}));
    bench.run({encode(sfpsetcc, 0, 6, 0, 2)});
}

Lanes numbered_from(std::uint32_t first) {
    return generate([=](std::uint32_t lane) { return first + lane; });
}

}  // namespace

TEST_CASE("Nested conditions enable the lanes of each branch") {
    VectorBench bench(GENERATE(Generation::wormhole, Generation::blackhole));
    keep_lanes(bench, 1);
    CHECK(bench.enabled() == all_lanes);
    bench.run({use_flags, encode(sfppushc)});
    keep_lanes(bench, 0xFFFF);
    bench.run({encode(sfppushc)});
    keep_lanes(bench, 0x00FF00FF);
    CHECK(bench.enabled() == 0x00FF);
    bench.run({encode(sfpcompc)});
    CHECK(bench.enabled() == 0xFF00);
    bench.run({encode(sfppopc), encode(sfpcompc)});
    CHECK(bench.enabled() == 0xFFFF0000);
    bench.run({encode(sfpmov, 0, 10, 0, 2), encode(sfppopc)});
    CHECK(bench.get(0) == broadcast(bits_of(1)));
    CHECK(bench.enabled() == all_lanes);

    CHECK_THROWS_WITH(bench.run({encode(sfppopc)}), ContainsSubstring("empty"));
    for (int depth = 0; depth < 8; ++depth) bench.run({encode(sfppushc)});
    CHECK_THROWS_WITH(bench.run({encode(sfppushc)}), ContainsSubstring("full"));
}

TEST_CASE("Results and comparisons set the flags") {
    // LReg 15 holds twice the lane's number.
    const auto [word, lanes] = GENERATE(table<std::uint32_t, LaneMask>({
        {encode(sfpiadd, -8U, 15, 0, 1), 0xF},
        {encode(sfpiadd, -8U, 15, 0, 9), ~0xFU},
        {encode(sfpiadd, -8U, 15, 9, 1), all_lanes},
        {encode(sfplz, 0, 15, 0, 10), 1},
        {encode(sfpexexp, 0, 10, 0, 2), 0},
        {encode(sfpsetcc, 0, 15, 0, 6), 1},
        {encode(sfpsetcc, 0, 11, 0, 4), 0},
        {encode(sfple, 0, 15, 9, 1), all_lanes},
        {encode(sfpgt, 0, 15, 1, 1), 7},
    }));
    VectorBench bench(Generation::blackhole);
    bench.set(1, 6);
    bench.run({use_flags, word});
    CHECK(bench.enabled() == lanes);
}

TEST_CASE("The flags combine with the top of the stack") {
    // Truth tables, for an own flag of 1100 and another of 1010.
    constexpr std::array<LaneMask, 13> truth{0,      0b1010, 0b0101, 0b1000, 0b1110, 0b0100, 0b1101,
                                             0b0010, 0b1011, 0b0001, 0b0111, 0b0110, 0b1001};
    const std::uint32_t mode = GENERATE(range(1U, 13U));
    const bool changes_top = GENERATE(false, true);
    VectorBench bench(Generation::blackhole);
    bench.run({use_flags});
    keep_lanes(bench, changes_top ? 0b1100 : 0b1010);
    bench.run({encode(sfppushc), use_flags});
    keep_lanes(bench, changes_top ? 0b1010 : 0b1100);
    bench.run(
        {encode(changes_top ? sfppushc : sfppopc, 0, 0, 0, mode), changes_top ? encode(sfppopc) : no_op});
    CHECK((bench.enabled() & 15) == truth[mode]);
}

TEST_CASE("SFPCONFIG copies the first row of lanes, to the columns that it names") {
    VectorBench bench(Generation::wormhole);
    bench.set(0, lane_numbers);
    bench.run({encode_imm16(sfpconfig, 0x0055, 11, 8)});
    CHECK(bench.get(11) ==
          generate([](std::uint32_t lane) { return lane % 8 < 4 ? lane % 8 : bits_of(-1); }));

    bench.run({encode_imm16(sfpconfig, 0x3000, 15, 1), encode_imm16(sfpconfig, 0x6000, 15, 7)});
    CHECK(bench.enabled() == 0xFF00FF00);
    bench.run({encode(sfpmov, 0, 15, 0, 8)});
    CHECK(bench.get(0)[8] == 0x5000);
    bench.set(0, 0x400);
    bench.run({encode_imm16(sfpconfig, 0x0005, 15, 8)});
    CHECK(bench.state.unmoved_columns == 0b1010);

    bench.unit.reset();
    CHECK(bench.state.unmoved_columns == 0);
    CHECK(bench.enabled() == all_lanes);
    CHECK(bench.get(11) == broadcast(bits_of(-1)));
}

TEST_CASE("SFPSWAP sorts each lane, and indices follow their values") {
    const auto [config, mode, exchanged] = GENERATE(table<std::uint32_t, std::uint32_t, LaneMask>(
        {{0, 0, all_lanes}, {4, 1, 0xFF}, {4, 9, ~0xFFU}, {0x104, 1, ~0xFFU}, {4, 2, 0xFFFF00FF}}));
    VectorBench bench(Generation::wormhole);
    bench.configure(15, config);
    const Lanes falling = generate([](std::uint32_t lane) { return bits_of(-static_cast<float>(lane)); });
    const Lanes level = broadcast(bits_of(-7.5F));
    bench.set(0, falling);
    bench.set(1, level);
    bench.set(5, lane_numbers);
    bench.run({encode(sfpswap, 0, 1, 0, mode)});
    CHECK(bench.get(0) == select(exchanged, level, falling));
    CHECK(bench.get(1) == select(exchanged, falling, level));
    CHECK(bench.get(4) == select(config == 0 ? 0 : exchanged, lane_numbers, Lanes{}));
}

TEST_CASE("Transposes and shuffles move values between lanes") {
    VectorBench bench(GENERATE(Generation::wormhole, Generation::blackhole));
    for (std::uint32_t lreg = 0; lreg < 8; ++lreg) bench.set(lreg, numbered_from(100 * lreg));
    SECTION("rows change places with LRegs") {
        bench.run({encode(sfptransp)});
        CHECK(bench.get(1) == generate([](std::uint32_t lane) { return lane / 8 * 100 + 8 + lane % 8; }));
        CHECK(bench.get(7) ==
              generate([](std::uint32_t lane) { return 400 + lane / 8 * 100 + 24 + lane % 8; }));
    }
    SECTION("the first four LRegs are a queue") {
        bench.run({encode(sfpshft2, 0, 0, 0, 1)});
        CHECK(bench.get(0) == numbered_from(100));
        CHECK(bench.get(3) == select(0x00FFFFFF, numbered_from(8), Lanes{}));
    }
    SECTION("Wormhole's shift lets the last rotation in") {
        bench.run({encode(sfpshft2, 0, 1, 1, 3), no_op, encode(sfpshft2, 0, 2, 2, 4), no_op});
        CHECK(bench.get(1) == select(0x01010101, numbered_from(107), numbered_from(99)));
        CHECK(bench.get(2) == select(0x01010101, bench.state.is_blackhole() ? Lanes{} : numbered_from(107),
                                     numbered_from(199)));
    }
}

TEST_CASE("Each narrow format goes to Dst and comes back") {
    // In Dst, the mantissa lies above the exponent.
    const auto [mode, value, datum, back] =
        GENERATE(table<std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t>({
            {1, bits_of(-1.5F), 0xC00F, bits_of(-1.5F)},
            {1, bits_of(1e9F), 0x7FFF, bits_of(131008)},
            {1, bits_of(1e-9F), 0, 0},
            {2, 0x3FC0FFFF, 0x407F, bits_of(1.5F)},
            {2, 0x80400000, 0x8000, sign_bit},
            {5, sign_bit | 200, 0x9910, sign_bit | 72},
            {6, 0x12345678, 0x5678, 0x5678},
            {8, sign_bit | 300, 0x812C, sign_bit | 300},
            {11, 5, 0, 0},
            {13, -200U, 0x9910, -200U},
            {14, 0x12345678, 0x5678, 0xFFFF5678},
            {15, 0x12345678, 0x1234, 0x1234FFFF},
        }));
    VectorBench bench(Generation::wormhole);
    bench.set(0, value);
    bench.set(1, ~0U);
    bench.run({encode_move(sfpstore, 0, mode, 6), encode_move(sfpload, 1, mode, 6)});
    CHECK(bench.state.dst.read16(7)[15] == datum);
    CHECK(bench.state.dst.read16(7)[14] == 0);
    CHECK(bench.get(1) == broadcast(back));
}

TEST_CASE("The chips differ in what a wide store converts") {
    VectorBench bench(GENERATE(Generation::wormhole, Generation::blackhole));
    const bool is_blackhole = bench.state.is_blackhole();
    bench.set(0, 5);
    bench.set(1, -5U);
    bench.run({encode_move(sfpstore, 0, 3, 0), encode_move(sfpstore, 1, 12, 2),
               encode_move(sfpload, 2, 12, 2), encode_move(sfpstore, 0, 9, 4)});
    CHECK(bench.at(0) == broadcast(is_blackhole ? 0 : 5));
    CHECK(bench.at(2) == broadcast(is_blackhole ? -5U : sign_bit | 5));
    CHECK(bench.get(2) == broadcast(-5U));
    CHECK(bench.state.dst.read32(4)[0] == 0x50000);
}

TEST_CASE("The configuration gives a store its format and place, and moves the counter") {
    VectorBench bench(GENERATE(Generation::wormhole, Generation::blackhole));
    const bool is_blackhole = bench.state.is_blackhole();
    Config& config = bench.state.config;
    config.banks[0][6] = 16;                        // DEST_REGW_BASE_Base
    config.threads[1][1] = 32;                      // DEST_TARGET_REG_CFG_MATH_Offset
    config.threads[1][is_blackhole ? 29 : 24] = 4;  // ADDR_MOD_DST_SEC1_DestIncr
    const std::uint32_t store_one = encode_move(sfpstore, 10, 0, (is_blackhole ? 0x2000 : 0x4000) | 8);
    // ALU_FORMAT_SPEC_REG1_SrcB as BFP8 and as FP16, then ALU_ACC_CTRL_SFPU_Fp32_enabled.
    for (const std::uint32_t formats : {6U << 21, 1U << 21, 1U << 30}) {
        config.banks[0][1] = formats;
        bench.run({store_one});
    }
    CHECK(bench.state.dst.read16(56)[0] == 127);
    CHECK(bench.state.dst.read16(60)[0] == 15);
    CHECK(bench.at(64) == broadcast(bits_of(1)));
    CHECK(bench.state.rwcs[1].dst.value == 12);
}

TEST_CASE("LaneConfig redirects and blocks loads and stores") {
    VectorBench bench(Generation::blackhole);
    bench.put(10, lane_numbers);
    bench.configure(15, 0x4C);
    bench.run({encode_move(sfpload, 1, int32_mode, 8), encode_imm16(sfpconfig, 0x82, 15, 1), no_op});
    bench.run({encode_move(sfpstore, 15, int32_mode, 0), encode_imm16(sfpconfig, 0x30, 15, 1)});
    bench.run({encode_move(sfpstore, 10, int32_mode, 2), encode_move(sfpload, 1, int32_mode, 2),
               encode_imm16(sfpconfig, 0, 15, 1)});
    CHECK(bench.get(1) == lane_numbers);
    CHECK(bench.get(5) == generate([](std::uint32_t lane) { return 8 * 16 + 2 * lane + 1; }));
    CHECK(bench.at(2) == generate([](std::uint32_t lane) { return 2 * lane; }));
}

TEST_CASE("Blackhole's stack in Dst gives back what was stored last") {
    VectorBench bench(Generation::blackhole);
    bench.state.config.threads[1][36] = 2;  // SFPU_STACK_Incr
    bench.run({encode_move(sfpstore, 10, 10, 0), encode_move(sfpstore, 11, 10, 0),
               encode_move(sfpload, 0, 10, 0), encode_move(sfpload, 1, 10, 0)});
    bench.state.config.threads[1][36] = 0;
    CHECK(bench.get(0) == broadcast(bits_of(-1)));
    CHECK(bench.get(1) == broadcast(bits_of(1)));
}

TEST_CASE("An instruction reports what the stall logic sees of it") {
    VectorBench bench(Generation::blackhole);
    const auto work = [&](std::uint32_t word) {
        const VectorWork done = bench.unit.execute({word});
        return std::array<int, 4>{done.reads, done.writes, done.has_late_result, done.blocks_next_cycle};
    };
    CHECK(work(encode(sfpmad, 0x01, 2, 3)) == std::array{0b0111, 0b1000, 1, 0});
    CHECK(work(encode(sfpmad, 0x01, 2, 3, 12)) == std::array{0xFFFF, 0xFF, 1, 0});
    CHECK(work(encode(sfpiadd, 0, 1, 2, 4)) == std::array{0b0010, 0b0100, 0, 0});
    CHECK(work(encode(sfpswap, 0, 1, 2, 1)) == std::array{0, 0b0110, 0, 1});
    CHECK(work(encode(sfpshft2, 0, 1, 2, 3)) == std::array{0, 0b0100, 1, 1});
    CHECK(work(encode_move(sfpstore, 3, 0, 0)) == std::array{0b1000, 0, 0, 0});
}

}  // namespace stripesim::coprocessor::sfpu
