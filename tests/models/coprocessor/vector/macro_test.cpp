#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

#include "tests/models/coprocessor/vector/vector_bench.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::coprocessor::sfpu {
namespace {

using enum Opcode;

/// The parts of a sub-unit's byte in a sequence.
constexpr std::uint32_t plain_store = 3;
constexpr std::uint32_t staged = 0x40;
constexpr std::uint32_t as_vb = 0x80;
constexpr std::uint32_t from_template(std::uint32_t n) { return 4 + n; }
constexpr std::uint32_t after(std::uint32_t delay) { return delay << 3; }

struct MacroSteps {
    std::uint32_t simple = 0;
    std::uint32_t mad = 0;
    std::uint32_t round = 0;
    std::uint32_t store = 0;
};

/// Every macro stores as it loads.
struct MacroBench : VectorBench {
    MacroBench(Generation generation, bool counts_instructions) : VectorBench(generation) {
        configure(8, counts_instructions ? 0xFF0 : 0x0F0);
    }
    void define(std::uint32_t macro, MacroSteps steps) {
        configure(4 + macro, steps.simple | steps.mad << 8 | steps.round << 16 | steps.store << 24);
    }
};

constexpr std::uint32_t load_macro(std::uint32_t macro, std::uint32_t lreg, std::uint32_t address) {
    return encode_move(sfploadmacro, macro << 2 | (lreg & 3), int32_mode, address | lreg >> 2);
}

Lanes floats_from(float first, float step) {
    return generate([=](std::uint32_t lane) { return bits_of(first + step * static_cast<float>(lane)); });
}

}  // namespace

TEST_CASE("Two macros clamp a face and take its exponential, a vector a cycle") {
    MacroBench bench(GENERATE(Generation::wormhole, Generation::blackhole), false);
    // 2^y is near the float whose bits are (y + 127) * 2^23.
    bench.configure(11, bits_of(-80));
    bench.configure(12, bits_of(256 / std::log(2.0F)));
    bench.configure(13, bits_of(127 * 256 - 11));
    bench.configure(0, encode(sfpswap, 0, 0, 11, 1));
    bench.run(
        {encode(sfpmad, 0xC0, 13, 13), encode(sfpstochrnd, 0, 0, 14, 6), encode(sfpshft, 15, 0, 15, 1)});
    bench.define(0, {.simple = from_template(0), .store = plain_store | after(2)});
    bench.define(1, {.simple = from_template(3) | after(3) | as_vb | staged,
                     .mad = from_template(1) | as_vb,
                     .round = from_template(2) | after(2),
                     .store = plain_store | after(4) | staged});
    const auto input = [](std::uint32_t n) { return floats_from(-100 + static_cast<float>(n), 3.7F); };
    for (std::uint32_t n = 0; n < 8; ++n) bench.put(2 * n, input(n));

    for (std::uint32_t n = 0; n < 7; ++n) bench.run({load_macro(0, n % 4, 2 * n), no_op});
    bench.run({load_macro(0, 3, 14)});
    for (std::uint32_t n = 0; n < 8; ++n) bench.run({load_macro(1, n % 4, 2 * n)});
    bench.drain();

    const auto is_near = [](std::uint32_t x, std::uint32_t result) {
        return std::abs(std::bit_cast<float>(result) / std::exp(std::max(std::bit_cast<float>(x), -80.0F)) -
                        1) < 0.04F;
    };
    for (std::uint32_t n = 0; n < 8; ++n) CHECK(lanes_where(is_near, input(n), bench.at(2 * n)) == all_lanes);
}

TEST_CASE("A load sees the flags of before its cycle, so that macros can select") {
    MacroBench bench(Generation::wormhole, true);
    bench.run({use_flags, encode(sfpsetcc, 0, 0, 12, 6), encode(sfpencc, 0, 0, 13)});
    bench.define(0, {.simple = from_template(0), .store = plain_store | after(2)});
    bench.define(1, {.simple = from_template(1)});
    bench.put(0, select(0x12345678, broadcast(1), Lanes{}));
    bench.put(2, select(0xF0F0F0F0, broadcast(1), Lanes{}));
    bench.put(4, lane_numbers);
    bench.put(6, broadcast(99));
    for (const std::uint32_t address : {0U, 2U})
        bench.run({load_macro(0, 0, address), load_macro(1, 0, 4), encode_move(sfpload, 0, int32_mode, 6)});
    bench.drain();
    CHECK(bench.at(0) == select(0x12345678, lane_numbers, broadcast(99)));
    CHECK(bench.at(2) == select(0xF0F0F0F0, lane_numbers, broadcast(99)));
}

TEST_CASE("Delays that count instructions give the same maxima however the instructions are spaced") {
    MacroBench bench(Generation::blackhole, true);
    const int gap = GENERATE(0, 1, 5);
    bench.run({encode(sfpswap, 0, 2, 12, 9), encode(sfpshft2, 0, 0, 13, 6)});
    bench.define(0, {.simple = from_template(0) | after(1) | as_vb,
                     .round = from_template(1) | after(3) | as_vb | staged});
    bench.define(1, {.store = plain_store | after(2) | staged});
    const Lanes rising = floats_from(0, 1);
    const auto level = [](std::uint32_t n) { return broadcast(bits_of(static_cast<float>(8 * n))); };
    const auto issue = [&](std::initializer_list<std::uint32_t> words) {
        for (const std::uint32_t word : words) {
            bench.run({word});
            for (int cycle = 0; cycle < gap; ++cycle) bench.unit.idle_cycle();
        }
    };
    bench.put(16, rising);
    for (std::uint32_t n = 0; n < 4; ++n) {
        bench.put(2 * n, level(n));
        issue({load_macro(0, n % 2, 2 * n), encode_move(sfpload, 2, int32_mode, 16),
               load_macro(1, 3, 32 + 2 * n)});
    }
    bench.drain();
    CHECK(bench.unit.is_starved());
    issue({no_op, no_op, no_op});
    CHECK_FALSE(bench.unit.is_starved());
    for (std::uint32_t n = 0; n < 4; ++n)
        CHECK(bench.at(32 + 2 * n) == select(all_lanes << 8 * n, rising, level(n)));
}

TEST_CASE("A scheduled multiply-add's result is seen two cycles later") {
    MacroBench bench(Generation::blackhole, false);
    const std::uint32_t delay = GENERATE(1U, 2U, 7U);
    bench.run({encode_imm16(sfpmuli, 0x4000, 12, 0)});
    bench.define(0, {.mad = from_template(0), .store = plain_store | after(delay)});
    bench.put(0, broadcast(bits_of(3)));
    bench.run({load_macro(0, 5, 0)});
    for (std::uint32_t cycle = 0; cycle <= delay; ++cycle) {
        CHECK(bench.unit.has_scheduled());
        bench.unit.idle_cycle();
    }
    CHECK_FALSE(bench.unit.has_scheduled());
    CHECK(bench.at(0) == broadcast(bits_of(delay == 1 ? 3 : 6)));
    CHECK(bench.get(5) == broadcast(bits_of(6)));
}

TEST_CASE("Blackhole still stalls for an issued multiply-add while a macro waits") {
    MacroBench bench(Generation::blackhole, true);
    bench.define(0, {.store = plain_store | after(2)});
    bench.put(0, broadcast(bits_of(3)));
    bench.run({load_macro(0, 0, 0), encode(sfpmad, 0x00, 9, 0), encode(sfpmov, 0, 0, 0, 1)});
    bench.drain();
    CHECK(bench.at(0) == broadcast(bits_of(-9)));
}

TEST_CASE("A load outlasts the swap that ends in its cycle, so that macros can reduce") {
    MacroBench bench(Generation::wormhole, false);
    bench.run({encode(sfpswap, 0, 4, 12, 1)});
    bench.define(0, {.simple = from_template(0) | as_vb});
    bench.put(0, lane_numbers);
    bench.put(2, broadcast(77));
    bench.set(4, 16);
    bench.run({load_macro(0, 1, 0), no_op, encode_move(sfpload, 1, int32_mode, 2)});
    CHECK(bench.get(4) == select(0xFFFF, broadcast(16), lane_numbers));
    CHECK(bench.get(1) == broadcast(77));
}

TEST_CASE("A macro displaces what else wants its sub-unit") {
    MacroBench bench(Generation::wormhole, false);
    bench.run({encode(sfpiadd, 1, 0, 12, 5)});
    bench.define(0, {.simple = from_template(0) | after(2)});
    bench.define(1, {.simple = after(1)});
    bench.run({load_macro(0, 1, 0), no_op, no_op, encode(sfpmov, 0, 10, 2), load_macro(0, 3, 0),
               load_macro(1, 4, 0)});
    bench.drain();
    CHECK(bench.get(1) == broadcast(1));
    CHECK(bench.get(2) == Lanes{});
    CHECK(bench.get(3) == Lanes{});
}

TEST_CASE("A macro's store can have its own format") {
    MacroBench bench(Generation::wormhole, false);
    bench.configure(8, 9);
    bench.define(0, {.store = plain_store});
    bench.put(0, broadcast(0x1234));
    bench.run({load_macro(0, 0, 0), no_op});
    CHECK(bench.state.dst.read32(0)[0] == 0x12340000);
}

TEST_CASE("Macros that a card cannot run, or that differ between lanes, are refused") {
    MacroBench bench(Generation::wormhole, false);
    bench.define(0, {.mad = 1});
    bench.define(1, {.store = 2});
    bench.set(0, lane_numbers);
    bench.run({encode_imm16(sfpconfig, 0, 6, 0)});
    CHECK_THROWS_WITH(bench.run({load_macro(0, 0, 0)}), ContainsSubstring("reserved"));
    CHECK_THROWS_WITH(bench.run({load_macro(1, 0, 0)}), ContainsSubstring("store sub-unit"));
    CHECK_THROWS_WITH(bench.run({load_macro(2, 0, 0)}), ContainsSubstring("differs between lanes"));
}

}  // namespace stripesim::coprocessor::sfpu
