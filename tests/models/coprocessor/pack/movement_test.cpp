#include <catch2/catch.hpp>
#include <cstdint>
#include <initializer_list>
#include <random>

#include "tests/models/coprocessor/pack/bench.hpp"

namespace stripesim::coprocessor::pack {
namespace {

constexpr std::uint32_t unwritten = Bench::untouched * 0x101U;

/// Packs 16-bit datums as they are, so that L1 shows where in Dst each came from.
struct Numbered : Bench {
    explicit Numbered(Generation chip) : Bench(chip, DataFormat::int16, DataFormat::int16) { number_dst(); }

    Words packed(std::uint32_t count, std::uint32_t from = 0) const {
        return read(tile + from * 2, 2, count);
    }
};

Words dst_rows(std::initializer_list<std::uint32_t> rows) {
    Words datums;
    for (const std::uint32_t row : rows) {
        for (std::uint32_t column = 0; column < 16; ++column) datums.push_back(row * 16 + column);
    }
    return datums;
}

/// What llk_pack issues for a tile of four faces. Gives the last instruction's work.
PackWork pack_whole_tile(Bench& bench, std::uint32_t units_per_face) {
    if (bench.state.is_blackhole()) {
        bench.set_modifier(0, 4);
        bench.set_modifier(2, 0x1020);
        for (std::uint32_t step = 0; step < 15; ++step) bench.pacr(Bench::modifier(step % 4 == 3 ? 2 : 0));
        return bench.pacr(Bench::last);
    }
    for (std::uint32_t face = 1; face < 4; ++face) {
        bench.set(field::dst_row_offset, face * 16, face);
        bench.set_own(face, field::destination, face * units_per_face - 1);
    }
    bench.columns(0, 255);
    bench.pacr(Bench::select(0xF) | Bench::flush);
    return bench.pacr(Bench::select(0xF) | Bench::last);
}

TEST_CASE("a tile of Dst is packed face after face") {
    Numbered bench(either_chip());
    bench.adc()[0].w.set(3);
    const PackWork work = pack_whole_tile(bench, 32);
    Words expected;
    for (std::uint32_t datum = 0; datum < 1024; ++datum) expected.push_back(3 * 1024 + datum);
    expected.push_back(unwritten);
    CHECK(bench.packed(1025) == expected);

    const bool is_blackhole = bench.state.is_blackhole();
    CHECK(work.active == 0xF);
    CHECK(work.flushed);
    CHECK(work.reads[3].row == 3 * 64 + (is_blackhole ? 63 : 48));
    CHECK(work.reads[3].datums == (is_blackhole ? 16 : 256));
    const PackWork::L1Range end = work.writes[is_blackhole ? 0 : 3].data;
    CHECK(end.bytes == (is_blackhole ? 128 : 512));
    CHECK(end.address + end.bytes == Bench::tile + 2048);
}

TEST_CASE("a packed BFP8 tile is 64 exponents and then its datums") {
    Bench bench(either_chip(), DataFormat::bfp8, DataFormat::bfp8);
    Words expected;
    for (std::uint32_t row = 0; row < 64; ++row) {
        Dst::Row16 data;
        data.fill(layout::bf16_to_dst((100 + row) << 7 | row * 2));
        bench.state.dst.write16(row, data);
        expected.push_back(100 + row);
    }
    for (std::uint32_t datum = 0; datum < 1024; ++datum) expected.push_back(64 + datum / 16);
    for (std::uint32_t face = 0; face < 4; ++face)
        bench.set_own(face, field::exponent_section_size, 4 + 15 * face);
    pack_whole_tile(bench, 1);
    CHECK(bench.read(Bench::tile, 1, 1088) == expected);
}

TEST_CASE("a reduction's edge mask keeps the first datum of the faces that it names") {
    Numbered bench(either_chip());
    bench.adc()[0].w.set(1);
    bench.set(field::edge_mask, 0);
    bench.set(field::edge_mask, 1, 1);
    bench.set(field::row_table, 1, 1);
    bench.set(field::masks_by_plane, 1);
    bench.set(field::plane_table, 0b00'01'00'01);
    for (std::uint32_t face = 1; face < 4; ++face) bench.set(field::plane_offset, face, face);
    pack_whole_tile(bench, 32);
    Words expected(1024);
    expected[0] = 1024;
    expected[512] = 1024 + 512;
    CHECK(bench.packed(1024) == expected);
}

TEST_CASE("an edge mask may give minus infinity, and an undefined row is packed as zeros") {
    Bench bench(either_chip(), DataFormat::bf16, DataFormat::bf16);
    bench.number_dst();
    bench.state.dst.is_undefined.set();
    bench.adc()[0].y.set(8);
    bench.set(field::edge_mask, 0b101);
    bench.set(field::masks_to_minus_infinity, 1);
    bench.pacr(Bench::select(1) | Bench::last);
    CHECK(bench.read(Bench::tile, 2, 4) == Words{0, 0xFF80, 0, 0xFF80});
}

TEST_CASE("narrow packed rows follow each other, and wait for 16 bytes or the tile's end") {
    Numbered bench(either_chip());
    bench.columns(2, 4);
    bench.set_modifier(0, 1);
    bench.pacr(Bench::select(1));
    CHECK(bench.pacr(Bench::select(1)).writes[0].data.bytes == 0);
    CHECK(bench.packed(1) == Words{unwritten});
    bench.pacr(Bench::select(1) | Bench::last);
    CHECK(bench.packed(17) == Words{2, 3, 4, 18, 19, 20, 34, 35, 36, 0, 0, 0, 0, 0, 0, 0, unwritten});
}

TEST_CASE("the packer's downsampling counts from the first datum") {
    Numbered bench(either_chip());
    bench.columns(1, 15);
    bench.set(field::downsample_mask, 0x1111);
    bench.pacr(Bench::select(1) | Bench::last);
    CHECK(bench.packed(5) == Words{1, 5, 9, 13, 0});
}

TEST_CASE("ZeroWrite packs zeros, and reads nothing") {
    Numbered bench(either_chip());
    CHECK(bench.pacr(Bench::zeros | Bench::last).reads[0].datums == 0);
    Words expected(16);
    expected.push_back(unwritten);
    CHECK(bench.packed(17) == expected);
}

TEST_CASE("the output counters move a packed tile by each chip's unit, and it wraps in its FIFO") {
    Numbered bench(either_chip());
    bench.set(field::out_y_stride, 32);
    bench.set_modifier(1, 3 << 6);
    bench.pacr(Bench::select(1) | Bench::last | Bench::modifier(1));
    const std::uint32_t moved = Bench::tile + (bench.state.is_blackhole() ? 96 : 96 * 16);
    CHECK(bench.pacr(Bench::select(1) | Bench::last).writes[0].data.address == moved);
    bench.set(field::fifo_size, 8);
    CHECK(bench.pacr(Bench::select(1) | Bench::last).writes[0].data.address == moved - 256);
}

TEST_CASE("Wormhole's packer 0 converts from L1") {
    Bench bench(Generation::wormhole, DataFormat::bf16, DataFormat::fp32);
    bench.l1[0x203] = 0x3F;
    bench.set(field::reads_l1, 1);
    bench.set(field::in_base, 0x200);
    bench.columns(1, 2);
    CHECK(bench.pacr(Bench::last).l1_source.address == 0x202);
    CHECK(bench.read(Bench::tile, 4, 3) == Words{0x3FEE0000, 0xEEEE0000, 0});
}

TEST_CASE("Wormhole gathers a block from several instructions, and fills the last with zeros") {
    Bench bench(Generation::wormhole, DataFormat::bf16, DataFormat::bfp8);
    bench.state.dst.write16(0, {layout::bf16_to_dst(0x3F80)});
    bench.set(field::exponent_section_size, 1);
    bench.columns(0, 7);
    for (const std::uint32_t fields : {0U, 0U, Bench::last}) bench.pacr(fields);
    Words expected(48);
    expected[0] = expected[1] = 127;
    expected[16] = expected[24] = expected[32] = 0x40;
    CHECK(bench.read(Bench::tile, 1, 48) == expected);
}

TEST_CASE("PACR_SETREG flushes, and gives a count with its scaled size") {
    Numbered bench(Generation::wormhole);
    bench.columns(1, 1);
    bench.pacr(0);
    bench.packers.write_tdma_register(0xFFB11038, 1U << 22 | 5U << 10);
    bench.packers.write_tdma_register(0xFFB1103C, 128U << 9);
    const PackWork work = bench.packers.execute({0x4AC00F02 | 3U << 12 | 9U << 2, Bench::thread});
    const PackWork::RegisterWrite write = work.register_write.value_or(PackWork::RegisterWrite{});
    CHECK(write.address == 0xFFB49014);
    CHECK(write.value == (3 * 128 << 12 | 3));
    CHECK(bench.packed(2) == Words{1, 0});
}

TEST_CASE("Blackhole's read interfaces take alternate rows to tilize, and rows of two faces to untilize") {
    Numbered bench(Generation::blackhole);
    bench.pacr(Bench::select(0b0101));
    bench.pacr(Bench::select(0b1010) | Bench::last);
    CHECK(bench.packed(64) == dst_rows({0, 2, 1, 3}));

    bench.adc()[0].y.set(37);
    CHECK_THROWS_WITH(bench.pacr(0), Catch::Contains("group of four"));
    bench.packers.reset();
    bench.state.dst.remaps_rows = true;
    bench.number_dst();
    CHECK(bench.pacr(Bench::select(0b0011) | Bench::strided | Bench::last).active == 0b1100);
    CHECK(bench.packed(32) == dst_rows({37, 53}));
    CHECK_THROWS_WITH(bench.pacr(Bench::flush), Catch::Contains("Flush"));
}

TEST_CASE("Blackhole writes the zeros after a short tile that PACR.md's examples give") {
    using enum DataFormat;
    const auto [in, out, datums, bytes] =
        GENERATE(table<DataFormat, DataFormat, std::uint32_t, std::uint32_t>({{bf16, bf16, 8, 32},
                                                                              {bf16, fp32, 8, 64},
                                                                              {fp32, fp32, 4, 32},
                                                                              {fp32, fp16, 4, 32},
                                                                              {fp16, fp8, 16, 32},
                                                                              {fp16, fp8, 80, 96},
                                                                              {bf16, fp32, 18, 96},
                                                                              {bf16, fp32, 36, 192},
                                                                              {bf16, bf16, 16, 32}}));
    Bench bench(Generation::blackhole, in, out);
    bench.columns(0, 0);
    std::uint32_t written = 0;
    for (std::uint32_t left = datums; left > 0; --left)
        written += bench.pacr(Bench::select(1) | (left == 1 ? Bench::last : 0)).writes[0].data.bytes;
    CHECK(written == bytes);
}

TEST_CASE("Blackhole's RowPadZero fills each row, or the instruction, to 16 datums") {
    Numbered bench(Generation::blackhole);
    bench.columns(3, 4);
    bench.pacr(Bench::select(0b11) | 1U << 18 | Bench::last);
    CHECK(bench.packed(4, 15) == Words{0, 19, 20, 0});
    CHECK(bench.pacr(Bench::select(0b11) | 5U << 18).writes[0].data.bytes == 32);
    CHECK(bench.packed(5) == Words{3, 4, 19, 20, 0});
}

TEST_CASE("Blackhole's packer contexts take turns, a tile each") {
    Numbered bench(Generation::blackhole);
    for (std::uint32_t context = 0; context < 4; ++context) {
        bench.set_own(context, field::destination, Bench::tile / 16 - 1 + context * 2);
        bench.set(field::dst_row_offset, 40 - context * 8, context);
    }
    for (int tile = 0; tile < 4; ++tile) bench.pacr(Bench::select(1) | 1U << 2 | Bench::last);
    CHECK(bench.packed(64) == dst_rows({40, 32, 24, 16}));
}

TEST_CASE("whatever a PACR is given, it refuses or writes only the bytes that it reports") {
    const Generation chip = either_chip();
    std::mt19937 engine(1);
    const auto below = [&](std::uint32_t limit) { return static_cast<std::uint32_t>(engine() % limit); };
    int ran = 0;
    for (int trial = 0; trial < 300; ++trial) {
        Bench bench(chip, static_cast<DataFormat>(below(8)), static_cast<DataFormat>(below(16)));
        for (int flip = 0; flip < 12; ++flip) bench.state.config.banks[0][below(204)] ^= 1U << below(32);
        bench.columns(below(2), 15 + 16 * below(3));
        auto expected = bench.l1;
        try {
            for (const PackWork::Write& write : bench.pacr(below(1 << 24) & ~0x8EU).writes) {
                for (const auto [address, bytes] : {write.data, write.exponents}) {
                    for (std::uint32_t at = address; at < address + bytes; ++at) expected[at] = bench.l1[at];
                }
            }
        } catch (const Refusal&) {
            continue;
        }
        ++ran;
        REQUIRE((bench.l1 == expected));
    }
    CHECK(ran > 20);
}

}  // namespace
}  // namespace stripesim::coprocessor::pack
