// The coprocessor as RISC-V programs drive it. The encodings are those of tt-llk's ckernel_ops.h.
#include "models/coprocessor/coprocessor.hpp"

#include <bit>

#include "tests/models/tensix/tile_bench.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

namespace tt {

constexpr std::uint32_t nop = 0x02000000;
constexpr std::uint32_t dmanop = 0x60000000;
constexpr std::uint32_t mvmul = 0x26000000;
constexpr std::uint32_t add_to_gpr(std::uint32_t gpr, std::uint32_t addend) {
    return 0x58800000 | gpr << 12 | addend << 6 | gpr;
}
constexpr std::uint32_t set_low_half(std::uint32_t gpr, std::uint32_t value) {
    return 0x45000000 | value << 8 | 2 * gpr;
}
constexpr std::uint32_t replay(std::uint32_t length, bool records) {
    return 0x04000000 | length << 4 | (records ? 1 : 0);
}
constexpr std::uint32_t seminit(std::uint32_t semaphore, std::uint32_t most) {
    return 0xA3000000 | most << 20 | 4U << semaphore;
}
constexpr std::uint32_t sempost(std::uint32_t semaphore) { return 0xA4000000 | 4U << semaphore; }
/// It holds back the scalar unit's instructions while the semaphore is zero.
constexpr std::uint32_t semwait(std::uint32_t semaphore) {
    return 0xA6000001 | 0x20U << 15 | 4U << semaphore;
}
constexpr std::uint32_t wrcfg(std::uint32_t gpr, std::uint32_t word) { return 0xB0000000 | gpr << 16 | word; }
constexpr std::uint32_t setdvalid(std::uint32_t sides) { return 0x57000000 | sides; }

}  // namespace tt

std::string pushed(std::initializer_list<std::uint32_t> words, int times = 1) {
    std::string text = fmt::format(".rept {}\n", times);
    for (const std::uint32_t word : words) text += fmt::format(".word {:#x}\n", std::rotl(word, 2));
    return text + ".endr\n";
}

std::string stored(std::uint32_t address, std::initializer_list<std::uint32_t> words) {
    std::string text = fmt::format("li t0, {:#x}\n", address);
    for (const std::uint32_t word : words)
        text += fmt::format("li t1, {:#x}\nsw t1, 0(t0)\naddi t0, t0, 4\n", word);
    return text;
}

std::string answer_from(std::uint32_t address, std::uint32_t index = 0) {
    return fmt::format("li t0, {:#x}\nlw a0, 0(t0)\nsw a0, {}(zero)\n", address, 0x400 + 4 * index);
}

std::string thread_synced() { return "li t0, 0xFFE80004\nsw zero, 0(t0)\nlw t1, 0(t0)\nmv t1, t1\n"; }
std::string answer_with_gpr(std::uint32_t gpr) { return thread_synced() + answer_from(0xFFE00000 + 4 * gpr); }
std::string answer_with_time(std::uint32_t index) { return thread_synced() + answer_from(0xFFB121F0, index); }

/// What each more turn of these instructions costs, when this many threads give them at once.
double cycles_per_turn(const std::string& preset, std::initializer_list<std::uint32_t> turn,
                       std::uint32_t threads, const std::string& set_up = "") {
    const auto end_of = [&](int turns) {
        TileBench bench(preset);
        for (std::uint32_t thread = 0; thread < threads; ++thread)
            bench.start(trisc(thread), 0x8000 * (thread + 1),
                        set_up + pushed(turn, turns) + answer_with_time(thread));
        bench.run();
        return std::max({bench.answer(0), bench.answer(1), bench.answer(2)});
    };
    return (end_of(300) - end_of(100)) / 200.0;
}

TEST_CASE("An instruction is pushed by .ttinsn or by a store, and each thread has its own GPRs",
          "[coprocessor]") {
    TileBench bench(GENERATE("p150", "n150"));
    bench.start(Processor::trisc1, 0x8000,
                pushed({tt::set_low_half(5, 1000)}) + stored(0xFFE40000, {tt::add_to_gpr(5, 7)}) +
                    answer_with_gpr(5));
    bench.run();
    bench.start(Processor::brisc, 0x4000,
                answer_from(0xFFE00000 + 4 * 5, 1) + answer_from(0xFFE00000 + 4 * 69, 2));
    bench.run();
    CHECK(bench.answer(0) == 1007);
    CHECK(bench.answer(1) == 0);
    CHECK(bench.answer(2) == 1007);
}

TEST_CASE("A MOP stands for its nested loops, with other instructions to end the last turns",
          "[coprocessor]") {
    TileBench bench(GENERATE("p150", "n150"));
    const auto add = [](std::uint32_t addend) { return tt::add_to_gpr(1, addend); };
    bench.start(Processor::trisc0, 0x8000,
                stored(0xFFB80000, {3, 4, add(1), add(2), tt::nop, add(10), tt::nop, add(50), add(30)}) +
                    pushed({0x01800000}) + answer_with_gpr(1));
    bench.run();
    CHECK(bench.answer() == 3 * (1 + 3 * 10 + 2) + 2 * 30 + 50);
}

TEST_CASE("A MOP's mask chooses between a turn and its skip", "[coprocessor]") {
    TileBench bench("n150");
    bench.start(Processor::trisc0, 0x8000,
                stored(0xFFB80000, {0, 0, 0, tt::add_to_gpr(1, 1), 0, 0, 0, tt::add_to_gpr(1, 20), 0}) +
                    pushed({0x01000000 | 4 << 16 | 0b00110}) + answer_with_gpr(1));
    bench.run();
    CHECK(bench.answer() == 3 * 1 + 2 * 20);
}

TEST_CASE("REPLAY records instructions without running them, and plays them back", "[coprocessor]") {
    TileBench bench(GENERATE("p150", "n150"));
    bench.start(Processor::trisc2, 0x8000,
                pushed({tt::replay(2, true), tt::add_to_gpr(1, 3), tt::add_to_gpr(1, 40)}) +
                    pushed({tt::replay(2, false)}, 5) + pushed({tt::replay(1, false)}) + answer_with_gpr(1));
    bench.run();
    CHECK(bench.answer() == 5 * 43 + 3);
}

TEST_CASE("A thread waits for a semaphore, and its RISC stalls once the queues are full", "[coprocessor]") {
    TileBench bench("n150", GENERATE(Stepping::fast, Stepping::reference));
    bench.start(Processor::trisc1, 0x8000,
                pushed({tt::seminit(2, 1), tt::semwait(2)}) + pushed({tt::add_to_gpr(1, 1)}, 100) +
                    answer_with_gpr(1));
    bench.run();
    const Risc& waiter = bench.risc(Processor::trisc1);
    CHECK(waiter.state() == Risc::State::stalled);
    // Two have passed the gate, and the queues hold 16, 8 and 2.
    CHECK(waiter.hart()->pc() == 0x8000 + 4 * (2 + 16 + 8 + 2));
    const auto wait = waiter.thread_wait();
    CHECK((wait && wait->semaphore_wait && wait->instruction.pc == 0x8008));

    const bool by_store = GENERATE(false, true);
    bench.start(Processor::trisc2, 0x10000, by_store ? stored(0xFFE80028, {0}) : pushed({tt::sempost(2)}));
    bench.run();
    CHECK(bench.answer() == 100);
}

TEST_CASE("A RISC that polls a semaphore sees it in the same cycle whether or not it sleeps",
          "[coprocessor]") {
    const auto seen_at = [](Stepping stepping) {
        TileBench bench("p150", stepping);
        bench.start(Processor::trisc0, 0x8000,
                    "li t0, 0xFFE80024\n1: lw t1, 0(t0)\nbeqz t1, 1b\n" + answer_from(0xFFB121F0));
        bench.start(Processor::trisc1, 0x10000,
                    pushed({tt::add_to_gpr(1, 1)}, 200) + pushed({tt::sempost(1)}));
        bench.run();
        return bench.answer();
    };
    CHECK(seen_at(Stepping::fast) == seen_at(Stepping::reference));
    CHECK(seen_at(Stepping::fast) == Approx(200 * 3).margin(20));
}

TEST_CASE("The matrix unit waits until it has both sources", "[coprocessor]") {
    TileBench bench(GENERATE("p150", "n150"));
    bench.start(Processor::trisc1, 0x8000, pushed({tt::mvmul}) + thread_synced() + answer_with(1));
    bench.start(Processor::trisc0, 0x10000, pushed({tt::setdvalid(1)}));
    bench.run();
    CHECK(bench.answer() == 0);
    bench.start(Processor::trisc0, 0x10000, pushed({tt::setdvalid(2)}));
    bench.run();
    CHECK(bench.answer() == 1);
}

TEST_CASE("A bank of Src is given back only once the matrix unit has it", "[coprocessor]") {
    constexpr std::uint32_t give_back_src_b = 0x37800000;
    TileBench bench("n150");
    bench.start(Processor::trisc1, 0x8000, pushed({give_back_src_b}) + thread_synced() + answer_with(1));
    bench.run();
    CHECK(bench.answer() == 0);
    bench.start(Processor::trisc0, 0x10000, pushed({tt::setdvalid(2)}));
    bench.run();
    CHECK(bench.answer() == 1);
}

TEST_CASE("The configuration that an instruction writes is what the RISCs read", "[coprocessor]") {
    TileBench bench(GENERATE("p150", "n150"));
    constexpr std::uint32_t set_second_byte = 0xB4000000 | 0xF0 << 16 | 0xAB << 8 | 20;
    bench.start(Processor::trisc0, 0x8000,
                stored(0xFFE00000 + 4 * 9, {0x12345678}) + pushed({tt::wrcfg(9, 20), set_second_byte}) +
                    thread_synced() + answer_from(0xFFEF0000 + 4 * 20));
    bench.run();
    CHECK(bench.answer() == 0x1234A678);
}

TEST_CASE("STOREREG counts a CB's pages, and wakes the RISC that waits for them", "[coprocessor]") {
    constexpr std::uint32_t pages_received = 0xFFB48010;
    TileBench bench("n150");
    bench.start(Processor::brisc, 0x4000,
                fmt::format("li t0, {}\n1: lw a0, 0(t0)\nbeqz a0, 1b\nsw a0, 0x400(zero)", pages_received));
    bench.run();
    bench.start(Processor::trisc2, 0x8000,
                pushed({tt::set_low_half(3, 6), 0x67000000 | 3 << 18 | (pages_received >> 2 & 0x3FFFF)}));
    bench.run();
    CHECK(bench.answer() == 6);
}

TEST_CASE("A mailbox holds its reader until a word comes, and its writer while four are unread",
          "[coprocessor]") {
    TileBench bench(GENERATE("p150", "n150"));
    bench.start(Processor::trisc0, 0x8000,
                "li t0, 0xFFEC2000\n1: addi a0, a0, 1\nsw a0, 0(t0)\nsw a0, 0x400(zero)\nj 1b");
    bench.run();
    CHECK(bench.answer(0) == 4);
    bench.start(Processor::trisc1, 0x10000,
                answer_from(0xFFEC1000, 1) + answer_from(0xFFEC1000, 2) + answer_from(0xFFEC0000, 3));
    bench.run();
    CHECK(bench.answer(0) == 6);
    CHECK(bench.answer(1) == 1);
    CHECK(bench.answer(2) == 2);
    CHECK(bench.risc(Processor::trisc1).state() == Risc::State::stalled);
}

TEST_CASE("NCRISC runs what the mover has put in its instruction RAM, once the mover is done",
          "[coprocessor]") {
    const auto done_at = [](Stepping stepping) {
        TileBench bench("n150", stepping);
        for (const std::uint32_t value : {7U, 8U}) {
            bench.load(0x20000, answer_with(value, 1));
            bench.start(Processor::brisc, 0x4000,
                        stored(0xFFB11000, {0x2000, 0x4000, 0x100, 1, 0x40}) +
                            "1: lw t1, 0(t0)\nandi t1, t1, 1\nbnez t1, 1b\n" + answer_from(0xFFB121F0));
            bench.run();
            bench.start(Processor::ncrisc, 0x8000, "li t0, 0xFFC00000\njr t0");
            bench.run();
            CHECK(bench.answer(1) == value);
        }
        return bench.answer() - 20'000;
    };
    CHECK(done_at(Stepping::fast) == done_at(Stepping::reference));
    CHECK(done_at(Stepping::fast) == Approx(4096 / 11.6 + 20).margin(20));
}

TEST_CASE("An instruction that is not modelled stops its RISC, with its name and where it was pushed",
          "[coprocessor]") {
    TileBench bench("n150");
    bench.start(Processor::trisc0, 0x8000, pushed({tt::nop, 0x64000000}) + thread_synced());
    bench.run();
    const auto* fault = std::get_if<CoprocessorFault>(&bench.risc(Processor::trisc0).fault());
    CHECK((fault != nullptr && fault->name == "ATCAS" && fault->pc == 0x8004 && !fault->is_undefined));
}

TEST_CASE("Untimed, a thread that is held and stalls its RISC goes on when another posts", "[coprocessor]") {
    TileBench bench;
    bench.session.chip().set_timed(false);
    bench.start(trisc(0), 0x8000,
                pushed({tt::seminit(1, 1), tt::semwait(1)}) + pushed({tt::add_to_gpr(3, 1)}, 200) +
                    answer_with_gpr(3));
    bench.run();
    CHECK(bench.risc(trisc(0)).state() == Risc::State::stalled);
    bench.session.chip().set_timed(GENERATE(true, false));
    bench.start(trisc(1), 0x10000, pushed({tt::sempost(1)}));
    bench.run();
    CHECK(bench.answer() == 200);
}

TEST_CASE("NCRISC cannot push", "[coprocessor]") {
    TileBench bench;
    bench.start(Processor::ncrisc, 0x8000, pushed({tt::nop}));
    bench.run();
    CHECK(bench.risc(Processor::ncrisc).state() == Risc::State::faulted);
}

// As mesham/tt-sim measured them on cards of both kinds.
TEST_CASE("Back to back, each unit takes its instructions at the card's rate", "[coprocessor]") {
    const std::string preset = GENERATE("p150", "n150");
    constexpr std::uint32_t sfpnop = 0x8F000000;
    constexpr std::uint32_t incrwc = 0x38000000;
    const auto [word, alone, among_three] = GENERATE_COPY(table<std::uint32_t, double, double>(
        {{tt::nop, 1, 1}, {tt::dmanop, 1, 3}, {sfpnop, 1, 3}, {incrwc, 1, 3}, {tt::add_to_gpr(1, 1), 3, 9}}));
    CAPTURE(preset, word);
    CHECK(cycles_per_turn(preset, {word}, 1) == alone);
    CHECK(cycles_per_turn(preset, {word}, 3) == among_three);
}

TEST_CASE("MVMUL goes every cycle over enough blocks of Dst, and waits for its own result on one",
          "[coprocessor]") {
    const std::string sources = pushed({tt::setdvalid(3)});
    CHECK(cycles_per_turn("n150", {tt::mvmul}, 1, sources) == 5);
    CHECK(cycles_per_turn("n150", {tt::mvmul, tt::mvmul | 8, tt::mvmul | 16, tt::mvmul | 24, tt::mvmul | 32},
                          1, sources) == 5);
}

TEST_CASE("Blackhole's cfg0 keeps the bits that are set and cleared in it", "[tensix]") {
    TileBench bench;
    bench.start(
        Processor::brisc, 0x4000,
        "li t1, 0x40002\ncsrrs zero, 0x7c0, t1\ncsrrci zero, 0x7c0, 2\ncsrr a0, 0x7c0\nsw a0, 0x400(zero)");
    bench.run();
    // Bit 3, which keeps the data cache off, is set from the start.
    CHECK(bench.answer() == 0x40008);
}

}  // namespace
}  // namespace stripesim::test
