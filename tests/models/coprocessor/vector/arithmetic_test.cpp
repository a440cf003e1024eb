#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <random>

#include "models/coprocessor/vector/multiply_add.hpp"
#include "tests/models/coprocessor/vector/vector_bench.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

using enum Opcode;

/// One instruction, with `b` in LReg 0, which is also VD, and `c` in LReg 1.
struct LaneCase {
    std::uint32_t word;
    std::uint32_t b;
    std::uint32_t c;
    std::uint32_t expected;
};

constexpr std::uint32_t on_two(Opcode code, std::uint32_t mode, std::uint32_t upper = 0) {
    return encode(code, upper, 1, 0, mode);
}

void check_cases(Generation generation, std::initializer_list<LaneCase> cases) {
    VectorBench bench(generation);
    for (const LaneCase& one : cases) {
        INFO(name_of(Instruction{one.word}.opcode()) << std::hex << " " << one.word << " of " << one.c);
        bench.set(0, one.b);
        bench.set(1, one.c);
        bench.run({one.word});
        CHECK(bench.get(0) == broadcast(one.expected));
    }
}

/// Mostly near 1, so that terms overlap and cancel; also at the ends of the range, and with few bits set.
std::uint32_t awkward_float(std::mt19937& random) {
    const auto next = [&] { return static_cast<std::uint32_t>(random()); };
    constexpr std::array<std::uint32_t, 8> exponents{126, 126, 126, 110, 0, 62, 190, 252};
    const std::uint32_t base = exponents[next() % 8];
    const std::uint32_t exponent = base + next() % (base == 110 ? 36 : 4);
    const std::array<std::uint32_t, 4> mantissas{next(), next(), next() << next() % 24, ~(next() % 4)};
    return (next() & sign_bit) | exponent << 23 | (mantissas[next() % 4] & mantissa_bits);
}

}  // namespace

TEST_CASE("The fast multiply-add gives the plain one's bits") {
    const bool is_blackhole = GENERATE(false, true);
    std::mt19937 random(1);
    const auto any = [&](std::uint32_t) { return awkward_float(random); };
    const auto plain = [=](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return multiply_add(a, b, c, is_blackhole);
    };
    for (int round = 0; round < 1500; ++round) {
        const Lanes a = generate(any);
        const Lanes b = generate(any);
        const Lanes cancelling =
            each(plain, each([](std::uint32_t x) { return x ^ sign_bit; }, a), b, Lanes{});
        const Lanes c = round % 4 == 0 ? cancelling : generate(any);
        REQUIRE(multiply_add(a, b, c, is_blackhole) == each(plain, a, b, c));
    }
}

TEST_CASE("A multiply-add that only adds or only multiplies rounds as IEEE 754 does") {
    const bool is_blackhole = GENERATE(false, true);
    std::mt19937 random(2);
    std::uniform_real_distribution<float> number(-8, 8);
    for (int round = 0; round < 2000; ++round) {
        const float x = number(random);
        const float y = number(random);
        REQUIRE(multiply_add(bits_of(x), bits_of(y), 0, is_blackhole) == bits_of(x * y));
        REQUIRE(multiply_add(bits_of(x), bits_of(1), bits_of(y), is_blackhole) == bits_of(x + y));
    }
}

TEST_CASE("The multiply-add leaves IEEE 754 where each chip does") {
    const auto both = [](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return std::array{multiply_add(a, b, c, false), multiply_add(a, b, c, true)};
    };
    // The product's 2^-46 survives only as the lowest of 26 bits.
    CHECK(both(0x3F800001, 0x3F800001, 0xBF800002) == std::array{bits_of(0x1p-26F), bits_of(0x1p-26F)});
    CHECK(both(0x00400000, bits_of(0x1p100F), 0) == std::array{0U, 0U});
    CHECK(both(bits_of(-1), 0, sign_bit) == std::array{0U, sign_bit});
    CHECK(both(exponent_bits, 0, 0) == std::array{0x7F800001U, 0x7FC00000U});
    CHECK(both(bits_of(0x1p100F), bits_of(0x1p100F), 0xFF800000) == std::array{0x7F800001U, 0xFF800000U});
    // (1.5 + 2^-21) * 1.5625 + 1.75 - 2^-21 is 4.09375 + 2^-22 + 2^-25, and Wormhole loses the last term.
    CHECK(both(0x3FC00004, bits_of(1.5625F), 0x3FDFFFFC) == std::array{0x40830000U, 0x40830001U});
}

TEST_CASE("Both chips' lanewise instructions give the documented results") {
    check_cases(GENERATE(Generation::wormhole, Generation::blackhole),
                {
                    {on_two(sfpiadd, 4), 5, 7, 12},
                    {on_two(sfpiadd, 6), 7, 5, -2U},
                    {on_two(sfpiadd, 5, -9U), 0, 7, -2U},
                    {on_two(sfpand, 0), 0b1100, 0b1010, 0b1000},
                    {on_two(sfpor, 0), 0b1100, 0b1010, 0b1110},
                    {on_two(sfpxor, 0), 0b1100, 0b1010, 0b0110},
                    {on_two(sfpnot, 0), 0, 0xF0, 0xFFFFFF0F},
                    {on_two(sfpmov, 1), 0, bits_of(2), bits_of(-2)},
                    {on_two(sfpabs, 0), 0, -5U, 5},
                    {on_two(sfpabs, 1), 0, bits_of(-5), bits_of(5)},
                    {on_two(sfpabs, 1), 0, 0xFFC00000, 0xFFC00000},
                    {on_two(sfplz, 0), 0, 0, 32},
                    {on_two(sfplz, 4), 0, 0x80000100, 23},
                    {on_two(sfpshft, 0), 3, 33, 6},
                    {on_two(sfpshft, 1, -4U), sign_bit, 0, 0x08000000},
                    {on_two(sfpshft2, 5), sign_bit, -31U, 1},
                    {on_two(sfpshft2, 6, 1), 0, 3, 6},
                    {on_two(sfpexexp, 0), 0, bits_of(0.25F), -2U},
                    {on_two(sfpexexp, 1), 0, bits_of(0.25F), 125},
                    {on_two(sfpexman, 0), 0, bits_of(-1.5F), 0xC00000},
                    {on_two(sfpexman, 1), 0, bits_of(-1.5F), 0x400000},
                    {on_two(sfpsetexp, 0), 129, bits_of(-1.5F), bits_of(-6)},
                    {on_two(sfpsetexp, 1, 126), 0, bits_of(1.5F), bits_of(0.75F)},
                    {on_two(sfpsetexp, 2), bits_of(9), bits_of(1.5F), bits_of(12)},
                    {on_two(sfpsetman, 0), bits_of(5), bits_of(-1.5F), bits_of(-1.25F)},
                    {on_two(sfpsetman, 1, 0x800), 0, bits_of(2), bits_of(3)},
                    {on_two(sfpsetsgn, 0), -1U, bits_of(2), bits_of(-2)},
                    {on_two(sfpsetsgn, 1), -1U, bits_of(-2), bits_of(2)},
                    {on_two(sfpdivp2, 1, -2U), 0, bits_of(12), bits_of(3)},
                    {on_two(sfpdivp2, 1, 1), 0, exponent_bits, exponent_bits},
                    {on_two(sfpdivp2, 0, 127), 0, bits_of(12), bits_of(1.5F)},
                    {on_two(sfpmad, 0, 0x00), bits_of(3), bits_of(4), bits_of(13)},
                    {encode_imm16(sfpaddi, 0x4000, 0, 0), bits_of(3), 0, bits_of(5)},
                    {encode_imm16(sfpmuli, 0x4000, 0, 0), bits_of(3), 0, bits_of(6)},
                    {encode_move(sfploadi, 0, 0, 0x4040), 1, 0, bits_of(3)},
                    {encode_move(sfploadi, 0, 1, 0xC200), 1, 0, bits_of(-3)},
                    {encode_move(sfploadi, 0, 4, 0xFFFE), 1, 0, -2U},
                    {encode_move(sfploadi, 0, 8, 0xABCD), 0x11112222, 0, 0xABCD2222},
                    {encode_move(sfploadi, 0, 10, 0xABCD), 0x11112222, 0, 0x1111ABCD},
                });
}

TEST_CASE("Conversions round and clamp as documented") {
    check_cases(GENERATE(Generation::wormhole, Generation::blackhole),
                {
                    {on_two(sfpcast, 0), 0, sign_bit | 7, bits_of(-7)},
                    {on_two(sfpcast, 0), 0, 0x1000001, bits_of(0x1p24F)},
                    {on_two(sfpcast, 1), 0, 1000, bits_of(1000)},
                    {on_two(sfpstochrnd, 0), 0, 0x3F801000, 0x3F802000},
                    {on_two(sfpstochrnd, 1), 0, 0x3F808000, 0x3F810000},
                    {on_two(sfpstochrnd, 1), 0, 0xFFC00000, 0xFF800000},
                    {on_two(sfpstochrnd, 1), 0, sign_bit | 1, 0},
                    {on_two(sfpstochrnd, 2), 0, bits_of(-300), 255},
                    {on_two(sfpstochrnd, 3), 0, bits_of(-2.5F), sign_bit | 3},
                    {on_two(sfpstochrnd, 3), 0, bits_of(-0.49F), 0},
                    {on_two(sfpstochrnd, 6), 0, bits_of(1e9F), 65535},
                    {on_two(sfpstochrnd, 7), 0, bits_of(-40000), sign_bit | 32767},
                    {on_two(sfpstochrnd, 4), 2, sign_bit | 10, 3},
                    {on_two(sfpstochrnd, 13, 0x10), 0, sign_bit | 999, sign_bit | 127},
                });
}

TEST_CASE("Blackhole's added modes work, and Wormhole ignores their bits") {
    check_cases(Generation::blackhole, {
                                           {on_two(sfpmad, 3), bits_of(3), bits_of(4), bits_of(-13)},
                                           {on_two(sfpshft, 7, -4U), 0, sign_bit, 0xF8000000},
                                           {on_two(sfpor, 1, 10), 7, 1, 0x3F800001},
                                           {on_two(sfpcast, 2), 0, -3U, 3},
                                           {on_two(sfpcast, 3), 0, -3U, sign_bit | 3},
                                           {on_two(sfpstochrnd, 7, 0x400), 0, bits_of(2.9F), 2},
                                           {on_two(sfpgt, 8), 0, sign_bit, ~0U},
                                           {on_two(sfple, 8), bits_of(-1), bits_of(-2), 0},
                                           {encode(sfpmul24, 0x01, 9, 0, 0), 0x400001, 6, 6},
                                           {encode(sfpmul24, 0x01, 9, 0, 1), 0x400001, 6, 3},
                                           // The two values that SFPARECIP.md gives as examples.
                                           {on_two(sfparecip, 0), 0, bits_of(-1), bits_of(-0.99609375F)},
                                           {on_two(sfparecip, 2), 0, bits_of(1), bits_of(2.703125F)},
                                           {on_two(sfparecip, 1), 0, bits_of(4), bits_of(4)},
                                           {on_two(sfparecip, 0), 0, 0, exponent_bits},
                                       });
    check_cases(Generation::wormhole, {
                                          {on_two(sfpmad, 3), bits_of(3), bits_of(4), bits_of(13)},
                                          {on_two(sfpshft, 7, -4U), sign_bit, 0, 0x08000000},
                                          {on_two(sfpor, 1, 10), 6, 1, 7},
                                      });
    CHECK_THROWS_WITH(VectorBench(Generation::wormhole).run({encode(sfpgt)}),
                      ContainsSubstring("only Blackhole"));
}

TEST_CASE("A table lookup takes the line of its input's range") {
    VectorBench bench(Generation::wormhole);
    const Lanes input =
        generate([](std::uint32_t lane) { return bits_of(-0.25F * static_cast<float>(lane)); });
    const auto check = [&](std::uint32_t word, auto line) {
        bench.set(3, input);
        bench.run({word, no_op});
        CHECK(bench.get(3) ==
              generate([&](std::uint32_t lane) { return bits_of(line(0.25F * static_cast<float>(lane))); }));
    };
    const auto set_table = [&](const std::array<std::uint32_t, 6>& entries) {
        for (std::uint32_t n = 0; n < 6; ++n) bench.set(n < 3 ? n : n + 1, entries[n]);
    };
    set_table({0x00FF, 0x1010, 0xFF08});
    check(encode_move(sfplut, 3, 4, 0), [](float x) { return -(x < 1 ? x : x < 2 ? x / 2 + 0.5F : 1.5F); });
    set_table({bits_of(1), bits_of(2), bits_of(3), bits_of(4), bits_of(5), bits_of(6)});
    check(encode(sfplutfp32, 0, 0, 3, 0), [](float x) {
        return x < 1 ? x + 4 : x < 2 ? 2 * x + 5 : 3 * x + 6;
    });
    // FP16 slopes of 1 to 6. The top exponent makes each intercept zero.
    set_table({0x40003C00, 0x44004200, 0x46004500, 0x7C007C00, 0x7C007C00, 0x7C007C00});
    check(encode(sfplutfp32, 0, 0, 3, 2), [](float x) {
        return x * (x < 2 ? std::floor(2 * x) + 1 : x < 3 ? 5.0F : 6.0F);
    });
    check(encode(sfplutfp32, 0, 0, 3, 3), [](float x) {
        return x * (x < 2 ? std::floor(2 * x) + 1 : x < 4 ? 5.0F : 6.0F);
    });
    bench.set(7, 3);
    check(encode(sfplutfp32, 0, 0, 0, 10), [](float x) {
        return x < 1 ? 2 * x + 1 : x < 2 ? 4 * x + 3 : 6 * x + 5;
    });
}

TEST_CASE("LReg 7 can name each lane's factor and destination") {
    VectorBench bench(Generation::blackhole);
    bench.set(0, bits_of(2));
    bench.set(1, bits_of(3));
    bench.set(7, generate([](std::uint32_t lane) { return lane / 16; }));
    bench.run({encode(sfpmad, 0x5A, 10, 5, 12)});
    CHECK(bench.get(0) == select(0xFFFF, broadcast(bits_of(3)), broadcast(bits_of(2))));
    CHECK(bench.get(1) == select(0xFFFF, broadcast(bits_of(3)), broadcast(bits_of(4))));
}

TEST_CASE("The random numbers are a shift register's, and stochastic rounding uses them") {
    VectorBench bench(Generation::wormhole);
    bench.unit.seed(0x12345678);
    bench.run({encode(sfpmov, 0, 9, 0, 8), encode(sfpmov, 0, 9, 1, 8)});
    const auto step = [](std::uint32_t x) {
        return x >> 1 | (std::popcount(x & 0x80200003) % 2 == 0 ? sign_bit : 0);
    };
    const Lanes first = bench.get(0);
    const Lanes second = bench.get(1);
    CHECK(second == each(step, first));
    CHECK(first[4] == step(step(first[5])));

    bench.set(0, bits_of(7.25F));
    bench.run({encode(sfpstochrnd, 0x200, 0, 0, 6)});
    CHECK(bench.get(0) ==
          each([&](std::uint32_t x) { return (step(x) & mantissa_bits) <= 0x200000 ? 8U : 7U; }, second));
}

}  // namespace stripesim::coprocessor::sfpu
