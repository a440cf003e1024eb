#include <random>

#include "tests/models/coprocessor/unpack/unpack_bench.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::coprocessor::unpack::test {
namespace {

constexpr Generation wormhole = Generation::wormhole;
constexpr Generation blackhole = Generation::blackhole;

TEST_CASE("four UNPACRs bring a tile's faces into one bank, and the last hands it over") {
    UnpackBench bench(GENERATE(wormhole, blackhole));
    const std::uint32_t unpacker = GENERATE(0U, 1U);
    CHECK(bench.unpackers.needs({0x42000081 | unpacker * second, 0}).unpacking_free == 1U << unpacker);
    for (std::uint32_t face = 0; face < 4; ++face) {
        CHECK_FALSE(bench.state.src[unpacker].banks[0].is_valid);
        const UnpackWork work =
            bench.unpacr(unpacker * second | step_in_z | step_out_z | (face == 3 ? flip : 0));
        CHECK(work.unpacker == unpacker);
        CHECK(work.datum_reads[0].address == bench.tile + face * 512);
        CHECK(work.datum_bytes() == 512);
        CHECK(work.first_row == face * 16);
        CHECK(work.datums_written == 256);
    }
    for (std::uint32_t i = 0; i < 1024; ++i) REQUIRE(bench.integer(i / 16, i % 16, unpacker) == i);
    CHECK(bench.state.src[unpacker].banks[0].is_valid);
    CHECK(bench.state.src[unpacker].banks[0].format == DataFormat::int16);
    CHECK(bench.state.src[unpacker].unpacker_bank == 1);
}

TEST_CASE("tilize mode strides after 16 datums on Wormhole, and after 32 on Blackhole") {
    UnpackBench bench(GENERATE(wormhole, blackhole));
    const std::uint32_t line = bench.state.is_blackhole() ? 32 : 16;
    bench.set(field::tilizes, 1);
    bench.set(field::tilize_stride, 160 * 2 / 16);
    const UnpackWork::Runs runs = bench.unpacr().datum_reads[0];
    for (std::uint32_t i = 0; i < 256; ++i)
        REQUIRE(bench.integer(i / 16, i % 16) == i / line * 160 + i % line);
    CHECK(runs.bytes == line * 2);
    CHECK(runs.count == 256 / line);
    CHECK(runs.stride == 320);
}

TEST_CASE("only SrcA is transposed, each face by itself") {
    UnpackBench bench(wormhole);
    bench.set(field::transposes, 1);
    bench.set(field::transposes, 1, 1);
    bench.counters()[1].z.set(1);
    bench.unpacr();
    bench.unpacr(second);
    CHECK(bench.integer(16 + 2, 5) == 5 * 16 + 2);
    CHECK(bench.integer(2, 5, 1) == 2 * 16 + 5);
}

TEST_CASE("a column shift drops the first datums of each row") {
    UnpackBench bench(wormhole);
    bench.set(field::column_shift(0), 3);
    bench.unpacr();
    CHECK(bench.integer(1, 0) == 19);
    CHECK(bench.integer(1, 12) == 31);
    CHECK(bench.integer(1, 13) == 0);
}

TEST_CASE("upsampling writes zeros between datums, or leaves what was there") {
    UnpackBench bench(wormhole);
    const std::uint32_t skips = GENERATE(0U, 1U);
    bench.unpacr();
    bench.set(field::upsample_log2, 1);
    bench.set(field::upsample_skips, skips);
    const UnpackWork work = bench.unpacr();
    CHECK(bench.integer(1, 2) == 9);
    CHECK(bench.integer(1, 3) == skips * 19);
    CHECK(work.datums_written == 512);
    CHECK(work.speed == 2);
}

TEST_CASE("a short read leaves the rest of its row, and Src's rows wrap") {
    UnpackBench bench(blackhole);
    bench.unpacr();
    bench.set(field::y_stride[0], 32 * 21);
    bench.counters()[1].x.set(19);
    bench.unpacr(step_in_y | 3 * step_out_y);
    bench.unpacr();
    CHECK(bench.integer(63, 0) == 256);
    CHECK(bench.integer(0, 3) == 256 + 19);
    CHECK(bench.integer(0, 4) == 4);
}

TEST_CASE("a read that passes the FIFO's limit goes on from its start") {
    UnpackBench bench(wormhole);
    bench.set(field::fifo_limit, (bench.tile + 640) / 16 - 1);
    bench.set(field::fifo_size, 640 / 16);
    bench.counters()[0].z.set(1);
    const UnpackWork work = bench.unpacr();
    CHECK(bench.integer(3, 15) == 319);
    CHECK(bench.integer(4, 1) == 1);
    CHECK(work.datum_reads[0].bytes == 128);
    CHECK(work.datum_reads[1].address == bench.tile);
    CHECK(work.datum_reads[1].bytes == 384);
}

TEST_CASE("the context counter goes round the contexts, and SETC16 resets it") {
    UnpackBench bench(GENERATE(wormhole, blackhole));
    bench.set(field::context_count_log2, 2);
    for (std::uint32_t context = 0; context < 4; ++context)
        bench.set(field::tile_offset(context), context * 2);
    const auto next = [&] {
        bench.unpacr(next_context);
        return bench.integer(0, 0) / 16;
    };
    for (const std::uint32_t context : {0U, 1U, 2U, 3U, 0U}) CHECK(next() == context);
    CHECK(bench.unpacr(1U << 13).kind == UnpackWork::Kind::idle);
    CHECK(next() == 2);
    bench.set(field::resets_context[0], 1);
    CHECK(next() == 0);
}

TEST_CASE("a context may have its own format, and borrow another thread's X and Y") {
    UnpackBench bench(blackhole);
    bench.set(field::context_offset[0], 2);
    bench.set(field::contexts_have_formats, 1);
    bench.set(field::context_in_format(3), static_cast<std::uint32_t>(DataFormat::fp16));
    bench.set(field::context_out_format(3), static_cast<std::uint32_t>(DataFormat::fp16));
    Adc::Channels& borrowed = bench.state.adcs[2].unpackers[0];
    borrowed[0].y.set(2);
    borrowed[1].x.set(15);
    const UnpackWork work = bench.unpacr(1U << 10 | 2U << 8 | step_in_y);
    CHECK(work.format == DataFormat::fp16);
    CHECK(work.datum_reads[0].address == bench.tile + 1024);
    CHECK(work.datums_read == 16);
    CHECK(borrowed[0].y.value == 3);
    CHECK(bench.counters()[0].y.value == 1);
}

TEST_CASE("a row search takes whole blobs") {
    UnpackBench bench(wormhole);
    bench.set(field::blobs_per_plane, 3);
    bench.set(field::context_blob_starts[0], 0x520);
    bench.counters()[0].y.set(1);
    bench.counters()[0].x.set(1);
    CHECK(bench.unpacr(row_search).datums_read == 48);
    CHECK(bench.integer(0, 0) == 32);
    bench.counters()[0].x.set(2);
    CHECK(bench.unpacr(row_search).datums_read == 256 - 32);
}

TEST_CASE("SrcA's window of sixteen rows moves on after each UNPACR, if asked") {
    UnpackBench bench(wormhole);
    bench.set(field::addresses_all_src_a, 0);
    bench.set(field::steps_src_row, 1);
    bench.unpacr(step_in_z);
    bench.unpacr(flip);
    CHECK(bench.integer(17, 0) == 272);
    CHECK(bench.state.src[0].unpacker_row[0] == 0);
    bench.counters()[1].z.set(1);
    CHECK_THROWS_WITH(bench.unpacr(), ContainsSubstring("window"));
}

TEST_CASE("the context's address and the counters choose the rows of Dst") {
    UnpackBench bench(wormhole);
    bench.aim_at_dst();
    bench.set(field::context_output(0), 16 * (4 + 128));
    bench.counters()[1].z.set(1);
    CHECK(bench.unpacr().target == UnpackWork::Target::dst);
    CHECK(bench.state.dst.read16(128 + 16 + 2)[1] == 33);
    CHECK(bench.integer(18, 1) == 0);
}

TEST_CASE("writing zeros reads nothing and takes any format, as the LLK needs after unpacking to Dst") {
    UnpackBench bench(wormhole);
    bench.unpacr();
    bench.set(field::in_format, static_cast<std::uint32_t>(DataFormat::int32));
    bench.set(field::out_format, static_cast<std::uint32_t>(DataFormat::int32));
    bench.set(field::context_output(2), 0);
    bench.counters()[1].x.set(15);
    CHECK(bench.unpacr(zeros | 2U << 10).datums_written == 0);
    CHECK(bench.integer(0, 5) == 5);
    CHECK(bench.unpacr(zeros).datum_reads[0].count == 0);
    CHECK(bench.integer(0, 5) == 0);
}

TEST_CASE("an unpacker's speed is its throttle's, within what its mode allows") {
    UnpackBench bench(wormhole);
    CHECK(bench.unpacr().speed == 4);
    bench.set(field::throttle, 0);
    CHECK(bench.unpacr().speed == 1);
    bench.set(field::tilizes, 1);
    CHECK(bench.unpacr().speed == 4);
    CHECK(UnpackBench(wormhole, DataFormat::bfp2, DataFormat::bfp2).unpacr().speed == 1);
    CHECK(UnpackBench(blackhole, DataFormat::bfp8, DataFormat::bfp8).unpacr().speed == 8);
}

TEST_CASE("a read just past the end of L1 gives zeros, after the bytes that are there") {
    UnpackBench bench(wormhole);
    std::ranges::fill(bench.l1, 0x3F);
    bench.state.l1 = bench.state.l1.first(0x3010);
    bench.set(field::tile_base(0), 0x2FF);
    bench.unpacr();
    const auto& rows = bench.state.src[0].banks[0].rows;
    CHECK(rows[0][7] != 0);
    CHECK(rows[0][8] == 0);
}

TEST_CASE("compressed tiles and reads beyond L1 are refused by name") {
    UnpackBench bench(blackhole);
    bench.set(field::tile_base(0), 0x3F0);
    CHECK_THROWS_WITH(bench.unpacr(), "an address beyond L1");
    bench.set(field::context_is_uncompressed(0), 0);
    CHECK_THROWS_WITH(bench.unpacr(), "a compressed tile");
}

TEST_CASE("Wormhole clears a bank with one UNPACR_NOP, and hands it over with another") {
    UnpackBench bench(wormhole);
    CHECK(bench.unpackers.needs({0x43000001 | second, 0}).computing_free == 2);
    CHECK(bench.unpackers.needs({0x43000011, 0}).unpacking_free == 1);
    bench.nop(0b1101);
    bench.nop(0b0001);
    CHECK(bench.datum(63, 15) == 0);
    CHECK(bench.state.src[0].banks[1].rows[63][15] == 0x7FFFF);
    CHECK_FALSE(bench.state.src[0].banks[0].is_valid);
    CHECK(bench.nop(7).kind == UnpackWork::Kind::hand_over);
    CHECK(bench.state.src[0].banks[0].is_valid);
}

TEST_CASE("Blackhole clears a bank and hands it over at once, with the unpacker's format") {
    UnpackBench bench(blackhole);
    CHECK(bench.unpackers.needs({0x43000011, 0}).computing_free == 1);
    CHECK(bench.unpackers.needs({0x43000021, 0}).unpacking_free == 1);
    bench.nop(0x105);
    CHECK(bench.datum(63, 15) == 0x7FFFF);
    CHECK(bench.state.src[0].banks[1].rows[0][0] == 0);
    CHECK(bench.state.src[0].banks[0].is_valid);
    CHECK(bench.state.src[0].banks[0].format == DataFormat::int16);
    bench.nop(second | 0x59);
    CHECK(layout::src_to_fp32(bench.state.src[1].banks[1].rows[9][9]) == 0x3F800000);
}

TEST_CASE("UNPACR_NOP pops a stream's message by a store to its register") {
    UnpackBench bench(wormhole);
    const auto stored = [&](std::uint32_t operands) {
        return bench.nop(operands).store.value_or(UnpackWork::Store{});
    };
    bench.set(field::stream_to_pop[1], 9);
    CHECK(stored(second).address == 0xFFB49058);
    CHECK(stored(5U << 16 | 1U << 12 | 3).address == 0xFFB45058);
    CHECK(stored(0).value == 1);
    CHECK_FALSE(bench.nop(2).store);
    CHECK_THROWS_WITH(bench.nop(4), ContainsSubstring("a register write"));
}

TEST_CASE("whatever the configuration, an unpacker reads within L1 or refuses") {
    UnpackBench bench(GENERATE(wormhole, blackhole));
    std::mt19937 random(15);
    const auto sparse = [&] {
        std::uint32_t bits = ~0U;
        for (int draw = 0; draw < 3; ++draw) bits &= static_cast<std::uint32_t>(random());
        return bits;
    };
    int moves = 0;
    for (int round = 0; round < 2000; ++round) {
        for (std::uint32_t& word : bench.state.config.banks[0]) word = random() % 4 == 0 ? sparse() : 0;
        bench.set(field::context_is_uncompressed(0), 1);
        bench.set(field::addresses_all_src_a, sparse() % 2);
        bench.counters() = {};
        bench.counters()[1].x.set(sparse() % 2048);
        try {
            const UnpackWork::Runs runs = bench.unpacr(sparse() & 0xFFFFFF).datum_reads[0];
            REQUIRE(runs.address + runs.bytes <= bench.l1.size());
            moves += static_cast<int>(runs.count != 0);
        } catch (const Refusal&) {
        }
    }
    CHECK(moves > 50);
}

}  // namespace
}  // namespace stripesim::coprocessor::unpack::test
