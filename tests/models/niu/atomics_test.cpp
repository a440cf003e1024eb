#include "models/niu/atomics.hpp"

#include "sim/presets/presets.hpp"
#include "tests/models/niu/raw_niu.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

using niu::AtomicLine;

AtomicLine after_atomic(std::uint32_t instruction, std::uint32_t operand, AtomicLine line) {
    REQUIRE(niu::is_atomic(instruction, true));
    niu::apply_atomic(instruction, operand, line);
    return line;
}

TEST_CASE("An atomic answers with the word that it found", "[niu]") {
    RawNiu raw(load_chip(GENERATE("n150", "p150")));
    raw.host().write_word(raw.there, 0x30008, 40);
    REQUIRE_FALSE(raw.send(niu::atomic | RawNiu::acked, raw.named(raw.there), 0x30008, 0x20000, 0x107E, 2));
    CHECK(raw.host().read_word(raw.there, 0x30008) == 42);
    CHECK(raw.host().read_word(raw.here, 0x20000) == 40);
}

TEST_CASE("An increment wraps within its width, and swaps take their places from the instruction", "[niu]") {
    CHECK(after_atomic(0x1000 | 3 << 2 | 1, 3, {1, 0xAE, 3, 4}) == AtomicLine{1, 0xA1, 3, 4});
    CHECK(after_atomic(0x4000 | 9 << 6 | 3 << 2 | 2, 0, {1, 2, 3, 4}) == AtomicLine{1, 2, 9, 4});
    CHECK(after_atomic(0x4000 | 9 << 6 | 3 << 2 | 2, 0, {1, 2, 19, 4}) == AtomicLine{1, 2, 19, 4});
    CHECK(after_atomic(0x3000 | 0b1000'0001 << 2, 0xAAAABBBB, {1, 2, 3, 4}) ==
          AtomicLine{0xBBBB, 2, 3, 0xAAAA0004});
    CHECK(after_atomic(0x6004 | 1, 9, {1, 2, 3, 4}) == AtomicLine{1, 9, 3, 4});
    CHECK(after_atomic(0x7000 | 3 << 2, 9, {1, 2, 3, 4}) == AtomicLine{1, 2, 3, 9});
    CHECK(after_atomic(0xA300 | 2, 9, {1, 2, 3, 4}) == AtomicLine{1, 2, 9, 4});
}

TEST_CASE("Only Blackhole has RISC-V's atomics", "[niu]") {
    constexpr std::uint32_t minus_3 = 0xFFFFFFFD;
    constexpr std::array<std::uint32_t, 8> results{3, 0xFFFFFFFB, 0xFFFFFFFF, 4, minus_3, 6, 6, minus_3};
    for (std::uint32_t operation = 0; operation < results.size(); ++operation) {
        CHECK(after_atomic(0xA800 | operation << 8, 6, {minus_3})[0] == results[operation]);
        CHECK_FALSE(niu::is_atomic(0xA800 | operation << 8, false));
    }
}

TEST_CASE("Parallel addition adds to every lane of a line", "[niu]") {
    // 1.5 added to 1, -1.5, a denormal and infinity.
    CHECK(after_atomic(0x9000, 0x3FC00000, {0x3F800000, 0xBFC00000, 1, 0x7F800000}) ==
          AtomicLine{0x40200000, 0, 0x3FC00000, 0x7F800000});
    // In fp16, 1 + 2 and the largest number doubled; then a difference that is a denormal.
    CHECK(after_atomic(0x9001, 0x3C007BFF, {0x40007BFF})[0] == 0x42007C00);
    CHECK(after_atomic(0x9001, 0x0401, {0x8400})[0] == 0);
    CHECK(after_atomic(0x9002, 0x3F80C000, {0x40003F80})[0] == 0x4040BF80);
    CHECK(after_atomic(0x9004, 2, {1, 2, 3, 0xFFFFFFFF}) == AtomicLine{3, 4, 5, 1});
    CHECK(after_atomic(0x9007, 0x0102, {0x01FF})[0] == 0x02FF);
    CHECK(after_atomic(0x900F, 0x0102, {0x01FF})[0] == 0x0201);
    CHECK_FALSE(niu::is_atomic(0x9003, true));
}

}  // namespace
}  // namespace stripesim::test
