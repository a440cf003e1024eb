#include "tests/models/riscv/core_bench.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

/// The costs are those of the BabyRISCV pages of Tenstorrent's ISA documentation.
struct Cost {
    std::string text;
    Cycle blackhole = 0;
    Cycle wormhole = 0;
};

void check_costs(const std::vector<Cost>& costs) {
    std::string assembly = "li s0, 0xFFB00000; li s1, 0xFFB20000; li s2, -1; li s3, 3; li s4, 1\n";
    for (const Cost& cost : costs) assembly += ".rept 12; nop; .endr; report\n" + cost.text + "\nreport\n";
    const CoreBench blackhole(assembly, "p150");
    const CoreBench wormhole(assembly, "n150");
    for (std::size_t i = 0; i < costs.size(); ++i) {
        CAPTURE(costs[i].text);
        CHECK(blackhole.cycles.at(2 * i + 1) == costs[i].blackhole);
        CHECK(wormhole.cycles.at(2 * i + 1) == costs[i].wormhole);
    }
}

}  // namespace

TEST_CASE("a result is late only for the instruction that needs it", "[riscv]") {
    check_costs({
        {"add a0, a0, a0; add a0, a0, a0", 2, 2},
        {"lw a0, 0(s0); mv a1, a0", 2 + 1, 2 + 1},
        {"lw a0, 0(x0); mv a1, a0", 8 + 1, 8 + 1},
        {"lw a0, 0(s1); mv a1, a0", 7 + 1, 7 + 1},
        {"lw a0, 0(x0); lw a1, 4(x0); nop; add a2, a0, a1", 1 + 8 + 1, 1 + 8 + 1},
        {"mul a0, s3, s3; mv a1, a0", 2 + 1, 2 + 1},
        {"mul a0, s3, s3; mul a1, s3, s3", 2, 4},
    });
}

TEST_CASE("a division costs by its dividend's size", "[riscv]") {
    check_costs({{"divu a0, s2, s3", 33, 33},
                 {"divu a0, s3, s3", 6, 6},
                 {"divu a0, s2, s4", 2, 2},
                 {"rem a0, s2, x0", 2, 2}});
}

TEST_CASE("a mispredicted branch costs the pipeline's depth", "[riscv]") {
    check_costs({
        {"bne x0, x0, 1f; 1:", 1, 1},
        {"beq x0, x0, 1f; nop; 1:", 5, 3},
        {"li a0, 10; 1: addi a0, a0, -1; bnez a0, 1b", 1 + 10 + 9 + 5, 1 + 10 + 9 + 3},
    });
}

TEST_CASE("stores to L1 go one in five cycles unless they fill a line on Blackhole", "[riscv]") {
    check_costs({
        {"sw x0, 0(x0); sw x0, 16(x0); sw x0, 32(x0)", 11, 11},
        {"sw x0, 64(x0); sw x0, 68(x0); sw x0, 72(x0); sw x0, 76(x0); sw x0, 80(x0)", 5, 21},
        {"sw x0, 0(s0); sw x0, 16(s0); sw x0, 0(s1)", 3, 3},
    });
}

}  // namespace stripesim::test
