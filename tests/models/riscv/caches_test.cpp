#include "models/riscv/caches.hpp"

#include "tests/models/tensix/tile_bench.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

/// The cycles of one more turn of a loop of these instructions, on a core whose caches are timed.
double turn_with_caches(const std::string& preset, Processor processor, const std::string& body,
                        const std::string& set_up = "") {
    const auto end_of = [&](int turns) {
        ChipSpec chip = load_chip(preset);
        chip.core.times_caches = true;
        Session session(chip);
        session.host().write(
            TileBench::tile, 0x8000,
            assemble(fmt::format("{}\nli s0, {}\n.balign 16\n1: {}\naddi s0, s0, -1\nbnez s0, 1b\n"
                                 "li t0, 0xFFB121F0\nlw a0, 0(t0)\nsw a0, 0x400(zero)",
                                 set_up, turns, body)));
        session.start(TileBench::tile, processor, 0x8000);
        session.chip().advance(100'000);
        return session.host().read_word(TileBench::tile, 0x400);
    };
    return (end_of(20) - end_of(10)) / 10.0;
}

TEST_CASE("A loop that outgrows its core's instruction cache misses on every line", "[riscv]") {
    const std::string kib_of_code = ".rept 254\nnop\n.endr";
    CHECK(turn_with_caches("n150", Processor::trisc0, kib_of_code) == 256);
    CHECK(turn_with_caches("n150", Processor::trisc1, kib_of_code) == 256 + 64 * 12);
}

TEST_CASE("The prefetcher has each line after a miss sooner, and a jump's target no sooner", "[riscv]") {
    InstructionCache cache(512, 12, 6);
    CHECK(cache.fetch(0x100, 0) == 12);
    CHECK(cache.fetch(0x110, 16) == 18);
    CHECK(cache.fetch(0x120, 50) == 50);
    CHECK(cache.fetch(0x400, 60) == 72);
    CHECK(cache.fetch(0x110, 80) == 80);
    cache.invalidate();
    CHECK(cache.fetch(0x110, 90) == 102);
}

TEST_CASE("Firmware empties an instruction cache through the configuration", "[riscv]") {
    const auto turn = [](int cores) {
        return turn_with_caches("n150", Processor::brisc, "sw t1, 0(t2)\n.rept 13\nnop\n.endr",
                                fmt::format("li t1, {}\nli t2, 0xFFEF0000 + 4 * 157", cores));
    };
    CHECK(turn(0b11110) == 16);
    // The store's own line is fetched again for the next instruction.
    CHECK(turn(0b00001) == 16 + 4 * 12);
}

TEST_CASE("Blackhole's data cache serves a line again until a fence, unless cfg0 turns it off", "[riscv]") {
    const std::string load_and_use = "lw t1, 0x500(zero)\nadd t3, t3, t1";
    CHECK(turn_with_caches("p150", Processor::brisc, load_and_use) == 2 + 3);
    CHECK(turn_with_caches("p150", Processor::brisc, load_and_use + "\nfence") == 8 + 3 + 4);
    CHECK(turn_with_caches("p150", Processor::brisc, load_and_use, "csrrsi zero, 0x7c0, 8") == 8 + 3);
}

}  // namespace
}  // namespace stripesim::test
