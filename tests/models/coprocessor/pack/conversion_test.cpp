#include <algorithm>
#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <random>

#include "tests/models/coprocessor/pack/bench.hpp"

namespace stripesim::coprocessor::pack {
namespace {

using enum DataFormat;

/// Packs one row that starts with `values`, in IEEE's order, and gives as many words of `size` bytes.
Words converted(Bench& bench, const Words& values, std::uint32_t size) {
    const ConfigView config = bench.state.config_of(Bench::thread);
    const auto in = static_cast<DataFormat>(config(field::in_format));
    const bool is_fp16 = (in == fp16 || in == bfp8a || in == fp8) && config(field::rounds_to_ten_bits) == 0;
    Dst::Row32 wide{};
    Dst::Row16 narrow{};
    for (std::size_t column = 0; column < values.size(); ++column) {
        wide[column] = layout::fp32_to_dst(values[column]);
        narrow[column] = is_fp16 ? layout::fp16_to_dst(values[column]) : layout::bf16_to_dst(values[column]);
    }
    config(field::reads_wide) != 0 ? bench.state.dst.write32(0, wide) : bench.state.dst.write16(0, narrow);
    bench.pacr(Bench::select(1) | Bench::last);
    return bench.read(Bench::tile, size, static_cast<std::uint32_t>(values.size()));
}

Words accumulated(Bench& bench, const Words& old, const Words& values, std::uint32_t size) {
    for (std::size_t index = 0; index < old.size(); ++index)
        std::memcpy(&bench.l1[Bench::tile + index * size], &old[index], size);
    bench.set(field::accumulates, 1);
    return converted(bench, values, size);
}

TEST_CASE("the packer's early conversion rounds ties away from zero, and flushes after rounding") {
    Bench bench(either_chip(), bf16, bf16);
    bench.set(field::reads_wide, 1);
    const Words values{0x3F808000, 0xBF808000, 0x3F807FFF, 0x80000000, 0x007F8000, 0x007F7FFF, 0xFFC00000};
    CHECK(converted(bench, values, 2) == Words{0x3F81, 0xBF81, 0x3F80, 0, 0x0080, 0, 0xFF80});
    bench.set(field::reads_raw, 1);
    CHECK(converted(bench, values, 2) == Words{0x3F80, 0xBF80, 0x3F80, 0x8000, 0x007F, 0x007F, 0xFFC0});
}

TEST_CASE("32-bit datums are packed bit for bit, unless they are TF32") {
    const Words values{0x3F801000, 0x80000000, 0x00000001, 0x7FC00001};
    const DataFormat format = GENERATE(fp32, int32, tf32);
    Bench bench(either_chip(), format, format);
    CHECK(converted(bench, values, 4) == (format == tf32 ? Words{0x3F802000, 0, 0, 0x7F800000} : values));
}

TEST_CASE("the packer's late conversion truncates, and saturates when the exponent narrows") {
    const Generation chip = either_chip();
    Bench to_fp16(chip, fp32, fp16);
    CHECK(converted(to_fp16, {0x3F803FFF, 0xC8000000, 0xB7800000, 0x38400000}, 2) ==
          Words{0x3C01, 0xFFFF, 0x8000, 0x0200});
    Bench to_fp32(chip, fp16, fp32);
    CHECK(converted(to_fp32, {0x3C01, 0xFC00}, 4) == Words{0x3F802000, 0xC7800000});
    Bench to_fp8(chip, fp16, fp8);
    CHECK(converted(to_fp8, {0x3DFF, 0xC000}, 1) == Words{0x3D, 0xC0});
}

TEST_CASE("each chip has its way to round FP32 to FP16's ten bits") {
    const Generation chip = either_chip();
    Bench bench(chip, chip == Generation::wormhole ? bf16 : fp16, fp16);
    bench.set(field::reads_wide, 1);
    bench.set(field::rounds_to_ten_bits, 1);
    CHECK(converted(bench, {0x3F801000, 0x3F800FFF, 0x7F800000}, 2) == Words{0x3C01, 0x3C00, 0x7FFF});
}

TEST_CASE("Blackhole packs BF16 as e4m3") {
    Bench bench(Generation::blackhole, fp16, fp8);
    bench.set(field::rounds_to_ten_bits, 1);
    bench.set(field::fp8_is_e4m3, 1);
    // 1.875 and a little, -448, 512, and -1/256.
    CHECK(converted(bench, {0x3FF8, 0xC3E0, 0x4400, 0xBB80}, 1) == Words{0x3F, 0xFE, 0x7F, 0x80});
}

TEST_CASE("a packed block shares its largest exponent, and has no minus zero") {
    const auto [format, bytes] = GENERATE(table<DataFormat, Words>(
        {{bfp8, {0x40, 0xA0, 0x7F, 0x01, 0x00}}, {bfp4, {0xA4, 0x07, 0, 0, 0}}, {bfp2, {0x11, 0, 0, 0, 0}}}));
    Bench bench(either_chip(), bf16, format);
    bench.set(field::exponent_section_size, 1);
    // 2, -1, nearly 4, half of the last place, and a little less than that.
    CHECK(converted(bench, {0x4000, 0xBF80, 0x407F, 0x3C80, 0xBC7F}, 1) == Words{128, 0, 0, 0, 0});
    CHECK(bench.read(Bench::tile + 16, 1, 5) == bytes);
}

TEST_CASE("a packed block of the five-bit kind has FP16's bias") {
    Bench bench(either_chip(), bfp8a, bfp8a);
    bench.set(field::exponent_section_size, 1);
    CHECK(converted(bench, {0x3C08, 0xB800}, 1) == Words{15, 0});
    CHECK(bench.read(Bench::tile + 16, 1, 2) == Words{0x41, 0xA0});
}

TEST_CASE("integers are descaled, rounded and saturated to packed bytes") {
    Bench bench(either_chip(), int8, int8);
    bench.set(field::reads_wide, 1);
    const Words values{6, 0x80000006, 0x80000001, 600};
    CHECK(converted(bench, values, 1) == Words{6, 0x86, 0x81, 127});
    bench.set(field::descales, 1);
    bench.set(field::descale_shifts, 2);
    CHECK(converted(bench, values, 1) == Words{2, 0x82, 0, 127});
    bench.set(field::reads_unsigned, 1);
    CHECK(converted(bench, values, 1) == Words{2, 2, 0, 150});
    bench.set(field::reads_raw, 1);
    CHECK(converted(bench, values, 1) == Words{6, 6, 1, 600 % 256});
}

TEST_CASE("the packer's ReLU cuts below a threshold, or clamps at it") {
    const auto [mode, expected] = GENERATE(table<std::uint32_t, Words>(
        {{1, {0, 0x3F00, 0x3F80, 0x4000}}, {2, {0, 0, 0, 0x4000}}, {3, {0, 0x3F00, 0x3F80, 0x3F80}}}));
    Bench bench(either_chip(), bf16, bf16);
    bench.set(field::relu_mode, mode);
    bench.set(field::relu_threshold, 0x3F80);
    CHECK(converted(bench, {0xC000, 0x3F00, 0x3F80, 0x4000}, 2) == expected);
}

TEST_CASE("the packer zeroes datums whose exponent is below its threshold") {
    Bench bench(either_chip(), bf16, bf16);
    bench.set(field::has_exponent_threshold, 1);
    bench.set(field::exponent_threshold, 127);
    CHECK(converted(bench, {0xBF7F, 0xBF80}, 2) == Words{0, 0xBF80});
}

TEST_CASE("floats accumulate in L1 with ties to even") {
    const Generation chip = either_chip();
    Bench brain(chip, bf16, bf16);
    CHECK(accumulated(brain, {0x3F80, 0x3F81, 0x7F80, 0x7FC0, 0x0081},
                      {0x3B80, 0x3B80, 0xFF80, 0x3F80, 0x8080},
                      2) == Words{0x3F80, 0x3F82, 0x7FC0, 0x7F80, 0});
    Bench half(chip, fp16, fp16);
    CHECK(accumulated(half, {0x3C00, 0x7C00, 0x7800, 0x0401}, {0x4000, 0x7C00, 0xF800, 0x8400}, 2) ==
          Words{0x4200, 0x7FFF, 0x7FFF, 0x7FFF});
    Bench single(chip, fp32, fp32);
    CHECK(accumulated(single, {0x3F800000, 0x00000001}, {0x40000000, 0x00800000}, 4) ==
          Words{0x40400000, 0x00800000});
}

TEST_CASE("random rows are rounded to BF16, and added to L1, as a plain reference does") {
    const Generation chip = either_chip();
    const unsigned seed = GENERATE(1U, 2U);
    std::mt19937 random(seed);
    const auto draw = [&] {
        return std::ldexp(std::normal_distribution<float>()(random), static_cast<int>(random() % 12));
    };
    const auto as_bf16 = [](double value, double (*round)(double)) {
        const int place = value == 0 ? 0 : std::ilogb(value) - 7;
        return std::bit_cast<std::uint32_t>(
                   static_cast<float>(std::ldexp(round(std::ldexp(value, -place)), place))) >>
               16;
    };
    const auto value_of = [](std::uint32_t bits) { return double{std::bit_cast<float>(bits << 16)}; };
    for (int row = 0; row < 200; ++row) {
        Words wide;
        Words old;
        Words rounded;
        Words sums;
        for (std::uint32_t column = 0; column < column_count; ++column) {
            wide.push_back(std::bit_cast<std::uint32_t>(draw()));
            old.push_back(as_bf16(draw(), std::trunc));
            rounded.push_back(as_bf16(std::bit_cast<float>(wide.back()), std::round));
            sums.push_back(as_bf16(value_of(old.back()) + value_of(rounded.back()), std::nearbyint));
        }
        Bench bench(chip, bf16, bf16);
        bench.set(field::reads_wide, 1);
        REQUIRE(converted(bench, wide, 2) == rounded);
        REQUIRE(accumulated(bench, old, wide, 2) == sums);
    }
}

TEST_CASE("integers accumulate in L1 as sign and magnitude, and stay saturated only on Blackhole") {
    const Generation chip = either_chip();
    Bench bench(chip, int32, int32);
    CHECK(accumulated(bench, {5, 0x7FFFFFF0, 0x7FFFFFFF}, {0x80000007, 100, 0x80000001}, 4) ==
          Words{0x80000002, 0x7FFFFFFF, chip == Generation::blackhole ? 0x7FFFFFFFU : 0x7FFFFFFEU});
}

TEST_CASE("a packer refuses by name what it cannot do") {
    const Generation chip = either_chip();
    Bench bench(chip, bf16, bf16);
    const auto refuses = [&](const ConfigField& field, std::uint32_t value, const char* name) {
        bench.set(field, value);
        CHECK_THROWS_WITH(bench.pacr(Bench::last), Catch::Contains(name));
    };
    SECTION("compression") { refuses(field::uncompressed, 0, "compression"); }
    SECTION("stochastic rounding") { refuses(field::early_rounding_is_stochastic, 1, "stochastic"); }
    SECTION("floats as integers") { refuses(field::out_format, 8, "format 5 as data format 8"); }
    SECTION("no such format") { refuses(field::out_format, 12, "format 12"); }
    SECTION("the end of L1") { refuses(field::destination, 0x3FE, "beyond L1"); }
}

}  // namespace
}  // namespace stripesim::coprocessor::pack
