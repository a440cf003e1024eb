#include <bit>
#include <cmath>

#include "tests/models/coprocessor/unpack/unpack_bench.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::coprocessor::unpack::test {
namespace {

using enum DataFormat;

/// What a datum of Src is worth, when its exponent has this bias.
double worth(std::uint32_t datum, int bias) {
    if ((datum & 0x3FFFF) == 0) return 0;
    const double magnitude =
        std::ldexp(1024 + (datum >> 8 & 0x3FF), static_cast<int>(datum & 0xFF) - bias - 10);
    return datum >> 18 != 0 ? -magnitude : magnitude;
}

std::uint32_t unpacked(DataFormat in, DataFormat out, std::uint32_t bits,
                       Generation generation = Generation::wormhole) {
    UnpackBench bench(generation, in, out);
    bench.put(0, bits);
    bench.unpacr();
    return bench.datum(0, 0);
}

TEST_CASE("floats keep their value in Src, and FP32 is truncated") {
    CHECK(worth(unpacked(bf16, bf16, 0xC0A0), 127) == -5);
    CHECK(worth(unpacked(fp16, fp16, 0x3C01), 15) == 1 + 1.0 / 1024);
    CHECK(worth(unpacked(fp8, fp8, 0xC5), 15) == -5);
    const std::uint32_t nearly_two = 0x3FFFFFFF;
    CHECK(worth(unpacked(fp32, tf32, nearly_two), 127) == 2 - 1.0 / 1024);
    CHECK(worth(unpacked(fp32, fp32, nearly_two), 127) == 2 - 1.0 / 1024);
    CHECK(worth(unpacked(fp32, bf16, nearly_two), 127) == 2 - 1.0 / 128);
    CHECK(worth(unpacked(fp32, fp16, nearly_two), 15) == 2 - 1.0 / 1024);
}

TEST_CASE("every normal BF16 and FP16 number is worth in Src what a plain reference says") {
    const auto [format, mantissa_bits, bias] =
        GENERATE(table<DataFormat, int, int>({{bf16, 7, 127}, {fp16, 10, 15}}));
    UnpackBench bench(Generation::wormhole, format, format);
    int wrong = 0;
    for (std::uint32_t first = 0; first < 0x10000; first += 256) {
        for (std::uint32_t at = 0; at < 256; ++at) bench.put(2 * at, static_cast<std::uint16_t>(first + at));
        bench.unpacr();
        for (std::uint32_t at = 0; at < 256; ++at) {
            const auto bits = static_cast<int>(first + at);
            const int exponent = (bits & 0x7FFF) >> mantissa_bits;
            const double plain = std::ldexp((1 << mantissa_bits) + bits % (1 << mantissa_bits),
                                            exponent - bias - mantissa_bits);
            if (exponent != 0 &&
                worth(bench.datum(at / 16, at % 16), bias) != (bits > 0x7FFF ? -plain : plain))
                ++wrong;
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("FP32 beyond a narrower format's range becomes zero or the largest number") {
    CHECK(unpacked(fp32, bf16, 0x807F0000) == 1U << 18);
    CHECK(unpacked(fp32, fp16, std::bit_cast<std::uint32_t>(1e-9F)) == 0);
    CHECK(worth(unpacked(fp32, fp16, std::bit_cast<std::uint32_t>(-1e9F)), 15) == -131008);
}

TEST_CASE("Blackhole unpacks FP8 with four exponent bits, and widens all ones with ones") {
    CHECK(unpacked(fp8, fp8, 0x7F, Generation::wormhole) == 0x3001F);
    CHECK(unpacked(fp8, fp8, 0x7F, Generation::blackhole) == 0x3FF1F);
    UnpackBench bench(Generation::blackhole, fp8, fp8, 1);
    bench.set(field::fp8_is_e4m3, 1);
    bench.put(0, 0x00'08'B9'7EU);
    bench.unpacr();
    CHECK(worth(bench.datum(0, 0), 15) == 448);
    CHECK(worth(bench.datum(0, 1), 15) == -1.125);
    CHECK(worth(bench.datum(0, 2), 15) == 1.0 / 64);
    CHECK(bench.datum(0, 3) == 0);
}

TEST_CASE("a byte is a sign and a magnitude, unless its Src is unsigned") {
    UnpackBench bench(Generation::wormhole, int8, int8, 1);
    bench.set(field::int8_is_unsigned[1], 1);
    bench.put(0, std::uint8_t{0x85});
    bench.unpacr();
    bench.unpacr(second);
    CHECK(bench.datum(0, 0) == (1U << 18 | 5U << 8 | 16));
    CHECK(bench.datum(0, 0, 1) == (0x85U << 8 | 16));
    CHECK(bench.datum(0, 1) == 0);
}

TEST_CASE("each block float is its magnitude scaled by its block's exponent, wherever the read starts") {
    struct Case {
        DataFormat in, out;
        std::uint32_t bits;
        int bias;
    };
    // tt-metal unpacks BFP4 as BFP8.
    const Case format =
        GENERATE(Case{bfp8, bfp8, 8, 127}, Case{bfp4, bfp8, 4, 127}, Case{bfp2, bfp2, 2, 127},
                 Case{bfp8a, bfp8a, 8, 15}, Case{bfp4a, bfp4a, 4, 15}, Case{bfp2a, bfp2a, 2, 15});
    const std::uint32_t start = GENERATE(0U, 3U);
    UnpackBench bench(Generation::blackhole, format.in, format.out, 1);
    for (std::uint32_t i = 0; i < 64; ++i) bench.put(i, static_cast<std::uint8_t>(8 + i % 20));
    for (std::uint32_t i = 0; i < 1024; ++i) bench.put(64 + i, static_cast<std::uint8_t>(i * 37));
    bench.counters()[0].z.set(1);
    bench.counters()[0].x.set(start);
    const UnpackWork work = bench.unpacr();

    const std::uint32_t sign = 1U << (format.bits - 1);
    for (std::uint32_t i = 0; i < 256 - start; ++i) {
        const std::uint32_t place = 256 + start + i;
        const std::uint32_t bits = (place * format.bits / 8 * 37 & 0xFF) >> (place * format.bits % 8);
        const int exponent = static_cast<int>(8 + place / 16 % 20) - format.bias;
        const double magnitude = std::ldexp(2.0 * (bits % sign) / sign, exponent);
        const std::uint32_t datum = bench.datum(i / 16, i % 16);
        if ((bits & sign) != 0 && magnitude == 0) {
            REQUIRE(datum == (1U << 18 | static_cast<std::uint32_t>(2 * format.bias + 1)));
        } else {
            REQUIRE(worth(datum, format.bias) == ((bits & sign) != 0 ? -magnitude : magnitude));
        }
    }
    CHECK(work.exponent_reads[0].address == bench.tile + 16);
    CHECK(work.exponent_reads[0].bytes == 16);
    CHECK(work.datum_reads[0].address == bench.tile + 64 + (256 + start) * format.bits / 8);
    CHECK(work.datum_reads[0].address + work.datum_reads[0].bytes == bench.tile + 64 + 64 * format.bits);
}

TEST_CASE("a forced exponent turns bytes into floats, and the tile then holds no exponents") {
    UnpackBench bench(Generation::wormhole, bfp8, bfp8, 1);
    bench.set(field::forces_exponent, 1);
    bench.set(field::forced_exponent[0], 127 + 6);
    bench.put(0, std::uint8_t{0x80 + 100});
    CHECK(bench.unpacr().exponent_reads[0].count == 0);
    CHECK(worth(bench.datum(0, 0), 127) == -100);
}

TEST_CASE("Dst takes 32 bits whole, and narrower datums in its own order") {
    const auto in_dst = [](DataFormat in, DataFormat out, std::uint32_t bits) {
        UnpackBench bench(Generation::blackhole, in, out);
        bench.aim_at_dst();
        bench.put(0, bits);
        bench.unpacr();
        return out == fp32 || out == int32 ? bench.state.dst.read32(0)[0] : bench.state.dst.read16(0)[0];
    };
    CHECK(layout::dst_to_fp32(in_dst(fp32, fp32, 0x92345678)) == 0x92345678);
    CHECK(layout::dst_to_fp32(in_dst(int32, int32, 0x92345678)) == 0x92345678);
    CHECK(layout::dst_to_bf16(in_dst(fp32, bf16, 0x92345678)) == 0x9234);
    CHECK(layout::dst_to_fp16(in_dst(fp16, fp16, 0xD679)) == 0xD679);
    CHECK(layout::dst_to_fp16(in_dst(int8, int8, 0x85)) == (0x8005 | 16 << 10));
    CHECK(in_dst(int16, int16, 0xD679) == 0xD679);
}

TEST_CASE("formats that an unpacker cannot convert are refused by name") {
    CHECK_THROWS_WITH(unpacked(bf16, fp16, 0), "BF16 unpacked as FP16 to Src");
    CHECK_THROWS_WITH(unpacked(fp32, bfp8, 0), "FP32 unpacked as BFP8 to Src");
    CHECK_THROWS_WITH(unpacked(int32, int32, 0), "INT32 unpacked as INT32 to Src");
    CHECK_THROWS_WITH(unpacked(DataFormat{12}, bf16, 0), "data format 12");
}

}  // namespace
}  // namespace stripesim::coprocessor::unpack::test
