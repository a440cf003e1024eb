#include <fmt/core.h>

#include "models/chip/niu_driver.hpp"
#include "models/tensix/risc.hpp"
#include "models/tensix/tile_registers.hpp"
#include "tests/models/tensix/tile_bench.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

std::uint32_t word_of(const std::string& instruction) {
    const auto bytes = assemble(instruction);
    return std::uint32_t{bytes[0]} | std::uint32_t{bytes[1]} << 8 | std::uint32_t{bytes[2]} << 16 |
           std::uint32_t{bytes[3]} << 24;
}

TEST_CASE("Five cores leave reset at the addresses that the ISA gives, each by its own bit", "[tensix]") {
    TileBench bench(GENERATE("p150", "n150"));
    constexpr auto cores = std::to_array<std::pair<std::uint32_t, int>>(
        {{0, 11}, {0x6000, 12}, {0xA000, 13}, {0xE000, 14}, {0x12000, 18}});
    for (std::uint32_t index = 0; index < cores.size(); ++index)
        bench.load(cores[index].first, answer_with(7, index));
    std::uint32_t held = bench.session.host().read_word(TileBench::tile, 0xFFB121B0);
    for (std::uint32_t index = 0; index < cores.size(); ++index) {
        bench.run();
        CHECK(bench.answer(index) == 0);
        bench.session.host().write_word(TileBench::tile, 0xFFB121B0, held &= ~(1U << cores[index].second));
        bench.run();
        CHECK(bench.answer(index) == 7);
    }
}

TEST_CASE("One core starts another where it likes, and can stop itself", "[tensix]") {
    const auto [preset, registers] =
        GENERATE(std::pair("p150", 0xFFB12228), std::pair("n150", 0xFFEF0000 + 4 * 158));
    TileBench bench(preset);
    bench.load(0x8000, answer_with(5));
    bench.start(Processor::brisc, 0x4000,
                fmt::format("li t0, {}\nli t1, 0x8000\nsw t1, 4(t0)\nli t1, 2\nsw t1, 12(t0)\n"
                            "li t0, 0xFFB121B0\nli t1, 0x45800\nsw t1, 0(t0)\n",
                            registers) +
                    answer_with(6, 1));
    bench.run();
    CHECK(bench.answer(0) == 5);
    CHECK(bench.answer(1) == 0);
    CHECK(bench.risc(Processor::trisc1).state() == Risc::State::halted);
    CHECK(bench.risc(Processor::brisc).state() == Risc::State::in_reset);
}

TEST_CASE("Reset stops a core, and clears its registers but not its local RAM", "[tensix]") {
    TileBench bench;
    bench.start(Processor::ncrisc, 0x4000,
                "li t0, 0xFFB00000\n1: addi s1, s1, 1\nsw s1, 0(t0)\nsw s1, 0x400(zero)\nj 1b");
    bench.run();
    bench.session.stop(TileBench::tile, Processor::ncrisc);
    const std::uint32_t turns = bench.answer();
    bench.run();
    CHECK(turns == Approx(10'000 / 5).margin(3));
    CHECK(bench.answer() == turns);

    bench.start(Processor::ncrisc, 0x4000,
                "sw s1, 0x400(zero)\nli t0, 0xFFB00000\nlw t1, 0(t0)\nsw t1, 0x404(zero)");
    bench.run();
    CHECK(bench.answer(0) == 0);
    CHECK(bench.answer(1) == Approx(turns).margin(1));
}

TEST_CASE("A core runs the instruction that it has stored over its own code", "[tensix]") {
    TileBench bench("p150", GENERATE(Stepping::fast, Stepping::reference));
    bench.start(
        Processor::brisc, 0x4000,
        fmt::format("auipc t0, 0\n1: addi a0, a0, 1\nbnez a1, 2f\nli t1, {}\nsw t1, 4(t0)\nli a1, 1\nj 1b\n"
                    "2: sw a0, 0x400(zero)",
                    word_of("addi a0, a0, 100")));
    bench.run();
    CHECK(bench.answer() == 101);
}

TEST_CASE("Firmware that waits for a host calls whichever kernel is in L1 by then", "[tensix]") {
    TileBench bench;
    bench.start(Processor::brisc, 0x4000,
                "1: lw t0, 0x500(zero)\nbeqz t0, 1b\njalr t0\nsw zero, 0x500(zero)\nj 1b");
    for (const std::uint32_t launch : {1U, 2U, 3U}) {
        bench.run();
        CHECK(bench.risc(Processor::brisc).state() == Risc::State::asleep);
        bench.load(0x9000, answer_with(launch) + "ret");
        bench.session.host().write_word(TileBench::tile, 0x500, 0x9000);
        bench.run(100);
        CHECK(bench.answer() == launch);
        CHECK(bench.session.host().read_word(TileBench::tile, 0x500) == 0);
    }
}

TEST_CASE("A write over the NoC changes the loop that a core sleeps in, and no other tile's", "[tensix]") {
    constexpr NocCoord twin{2, 2};
    const std::string waits = "1: lw t0, 0x500(zero)\nbeqz t0, 1b\n" + answer_with(9);
    TileBench bench;
    bench.start(Processor::brisc, 0x4000, waits);
    bench.session.host().write(twin, 0x4000, assemble(waits));
    bench.session.start(twin, Processor::brisc, 0x4000);
    bench.run();

    Transfer patch;
    patch.kind = TransferKind::inline_write;
    patch.local = twin;
    patch.remote = TileBench::tile;
    patch.remote_address = 0x4004;
    patch.operand = word_of("nop");
    NiuDriver driver(bench.session.host());
    driver.issue(0, patch, [](const std::optional<TransferFault>& refusal) { CHECK_FALSE(refusal); });
    bench.run();
    CHECK(bench.answer() == 9);
    CHECK(bench.session.host().read_word(twin, 0x400) == 0);
}

TEST_CASE("A jump to other code takes the cycles of a jump within the same", "[tensix]") {
    const auto cycles_of_calls = [](const std::string& gap) {
        TileBench bench;
        bench.start(
            Processor::brisc, 0x4000,
            "li t1, 10\n1: jal 2f\naddi t1, t1, -1\nbnez t1, 1b\nrdcycle a0\nsw a0, 0x400(zero)\nj 3f\n" +
                gap + "\n2: ret\n3:");
        bench.run();
        return bench.answer();
    };
    // The boot jump and `li`, four instructions a turn, and a miss for the first return and the last branch.
    CHECK(cycles_of_calls("nop") == 2 + 10 * 4 + 2 * 4);
    CHECK(cycles_of_calls(".word 0") == 2 + 10 * 4 + 2 * 4);
}

}  // namespace
}  // namespace stripesim::test
