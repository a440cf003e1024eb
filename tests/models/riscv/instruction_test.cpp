#include <fmt/core.h>

#include "tests/models/riscv/core_bench.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

constexpr std::uint32_t lowest = 0x80000000;
constexpr std::uint32_t highest = 0x7FFFFFFF;
constexpr std::uint32_t ones = 0xFFFFFFFF;

constexpr std::uint32_t minus(std::uint32_t value) { return 0 - value; }

/// With a1 and a2 set, the text leaves `expected` in a0.
struct Sum {
    std::string text;
    std::uint32_t a1 = 0;
    std::uint32_t a2 = 0;
    std::uint32_t expected = 0;
};

/// A bare name stands for the instruction on a0, a1 and a2.
void check_sums(const std::vector<Sum>& sums) {
    std::string assembly;
    for (const Sum& sum : sums) {
        const bool bare = sum.text.find(' ') == std::string::npos;
        assembly += fmt::format("li a1, {}\nli a2, {}\n{}{}\nreport\n", sum.a1, sum.a2, sum.text,
                                bare ? " a0, a1, a2" : "");
    }
    const CoreBench core(assembly);
    REQUIRE(core.results.size() == sums.size());
    for (std::size_t i = 0; i < sums.size(); ++i) {
        CAPTURE(sums[i].text, sums[i].a1, sums[i].a2);
        CHECK(core.results[i] == sums[i].expected);
    }
}

Sum branch(const std::string& name, std::uint32_t a1, std::uint32_t a2, bool taken) {
    return {"li a0, 1; " + name + " a1, a2, 1f; li a0, 0; 1:", a1, a2, taken ? 1U : 0U};
}

CoreFault fault_in(const std::string& assembly, const std::string& preset = "p150") {
    const CoreBench core(assembly, preset);
    REQUIRE(core.core_fault);
    return core.core_fault.value_or(CoreFault{});
}

}  // namespace

TEST_CASE("RV32I arithmetic wraps, and shifts use five bits", "[riscv]") {
    check_sums({
        {"add", highest, 1, lowest},
        {"add", ones, 1, 0},
        {"sub", 0, 1, ones},
        {"sub", lowest, 1, highest},
        {"sll", 1, 31, lowest},
        {"sll", 1, 33, 2},
        {"srl", lowest, 31, 1},
        {"srl", lowest, 32, lowest},
        {"sra", lowest, 31, ones},
        {"sra", highest, ones, 0},
        {"slt", lowest, highest, 1},
        {"slt", 5, 5, 0},
        {"sltu", lowest, highest, 0},
        {"sltu", 0, ones, 1},
        {"xor", 0b1100, 0b1010, 0b0110},
        {"or", 0b1100, 0b1010, 0b1110},
        {"and", 0b1100, 0b1010, 0b1000},
        {"addi a0, a1, -2048", 0, 0, 0xFFFFF800},
        {"addi a0, a1, 2047", 1, 0, 2048},
        {"slti a0, a1, -1", minus(2), 0, 1},
        {"sltiu a0, a1, -1", highest, 0, 1},
        {"sltiu a0, a1, -1", ones, 0, 0},
        {"xori a0, a1, -1", 0xF0, 0, 0xFFFFFF0F},
        {"ori a0, a1, -16", 1, 0, 0xFFFFFFF1},
        {"andi a0, a1, -16", 0x12345678, 0, 0x12345670},
        {"slli a0, a1, 31", 3, 0, lowest},
        {"srli a0, a1, 4", ones, 0, 0x0FFFFFFF},
        {"srai a0, a1, 4", lowest, 0, 0xF8000000},
        {"srai a0, a1, 0", lowest, 0, lowest},
        {"lui a0, 0xFFFFF", 0, 0, 0xFFFFF000},
        {"auipc a1, 0; auipc a0, 1; sub a0, a0, a1", 0, 0, 0x1004},
        {"add x0, a1, a2; mv a0, x0", 1, 2, 0},
    });
}

TEST_CASE("branches and jumps go where they should", "[riscv]") {
    check_sums({
        branch("beq", 3, 3, true),
        branch("beq", 3, 4, false),
        branch("bne", 3, 4, true),
        branch("bne", 3, 3, false),
        branch("blt", ones, 0, true),
        branch("blt", 0, 0, false),
        branch("bge", 0, 0, true),
        branch("bge", lowest, highest, false),
        branch("bltu", 0, ones, true),
        branch("bltu", ones, 0, false),
        branch("bgeu", ones, ones, true),
        branch("bgeu", highest, lowest, false),
        {"li a0, 0; 1: add a0, a0, a1; addi a1, a1, -1; bnez a1, 1b", 100, 0, 5050},
        {"auipc a1, 0; jal a0, 1f; li a0, 0; 1: sub a0, a0, a1", 0, 0, 8},
        // The target drops its lowest bit, and is read before the link is written.
        {"auipc a0, 0; mv a1, a0; jalr a0, 17(a0); li a0, 0; sub a0, a0, a1", 0, 0, 12},
    });
}

TEST_CASE("loads extend by their type, and stores keep their neighbours", "[riscv]") {
    for (const std::uint32_t base : {0x100U, local_ram_address + 0x100}) {
        check_sums({
            {"sw a2, 0(a1); lw a0, 0(a1)", base, 0x80FF7F01, 0x80FF7F01},
            {"lb a0, 1(a1)", base, 0, 0x7F},
            {"lb a0, 3(a1)", base, 0, 0xFFFFFF80},
            {"lbu a0, 3(a1)", base, 0, 0x80},
            {"lh a0, 0(a1)", base, 0, 0x7F01},
            {"lh a0, 2(a1)", base, 0, 0xFFFF80FF},
            {"lhu a0, -2(a1)", base + 4, 0, 0x80FF},
            {"sb a2, 1(a1); lw a0, 0(a1)", base, 0x1234, 0x80FF3401},
            {"sh a2, -2(a1); lw a0, -4(a1)", base + 4, 0xABCDEF, 0xCDEF3401},
        });
    }
}

TEST_CASE("multiplication and division follow RV32M at the edges", "[riscv]") {
    check_sums({
        {"mul", 0x10001, 0x10001, 0x20001},
        {"mul", lowest, ones, lowest},
        {"mulh", ones, ones, 0},
        {"mulh", lowest, lowest, 0x40000000},
        {"mulh", ones, 1, ones},
        {"mulhu", ones, ones, 0xFFFFFFFE},
        {"mulhsu", ones, ones, ones},
        {"mulhsu", 2, ones, 1},
        {"mulhsu", lowest, ones, lowest},
        {"div", minus(7), 2, minus(3)},
        {"div", 7, minus(2), minus(3)},
        {"div", 7, 0, ones},
        {"div", lowest, ones, lowest},
        {"rem", minus(7), 2, ones},
        {"rem", 7, minus(2), 1},
        {"rem", minus(7), 0, minus(7)},
        {"rem", lowest, ones, 0},
        {"divu", ones, 2, highest},
        {"divu", 7, 0, ones},
        {"divu", lowest, ones, 0},
        {"remu", ones, 10, 5},
        {"remu", 7, 0, 7},
    });
}

TEST_CASE("Zba and Zbb give the specified results", "[riscv]") {
    check_sums({
        {"sh1add", 3, 100, 106},
        {"sh2add", 3, 100, 112},
        {"sh3add", 3, 100, 124},
        {"sh3add", 0x20000001, 1, 9},
        {"andn", 0b1100, 0b1010, 0b0100},
        {"orn", 0b1100, 0b1010, 0xFFFFFFFD},
        {"xnor", 0b1100, 0b1010, 0xFFFFFFF9},
        {"min", lowest, 1, lowest},
        {"minu", lowest, 1, 1},
        {"max", ones, 0, 0},
        {"maxu", ones, 0, ones},
        {"rol", 0x80000001, 1, 3},
        {"rol", 0x12345678, 32, 0x12345678},
        {"ror", 3, 33, 0x80000001},
        {"rori a0, a1, 8", 0x12345678, 0, 0x78123456},
        {"rori a0, a1, 0", 5, 0, 5},
        {"clz a0, a1", 0, 0, 32},
        {"clz a0, a1", 1, 0, 31},
        {"clz a0, a1", lowest, 0, 0},
        {"ctz a0, a1", 0, 0, 32},
        {"ctz a0, a1", lowest, 0, 31},
        {"cpop a0, a1", ones, 0, 32},
        {"cpop a0, a1", 0x80000101, 0, 3},
        {"sext.b a0, a1", 0x1280, 0, 0xFFFFFF80},
        {"sext.b a0, a1", 0xFF7F, 0, 0x7F},
        {"sext.h a0, a1", 0x18000, 0, 0xFFFF8000},
        {"zext.h a0, a1", ones, 0, 0xFFFF},
        {"orc.b a0, a1", 0x80000100, 0, 0xFF00FF00},
        {"rev8 a0, a1", 0x12345678, 0, 0x78563412},
    });
}

TEST_CASE("an atomic returns the old word and stores the new", "[riscv]") {
    const auto atomic = [](const std::string& name, std::uint32_t operand, std::uint32_t old) {
        return Sum{name + ".w a0, a2, (a1)", 0x100, operand, old};
    };
    check_sums({atomic("amoswap", 6, 0), atomic("amoadd", 6, 6), atomic("amoand", 10, 12),
                atomic("amoor", 1, 8), atomic("amoxor", 3, 9), atomic("amomin", ones, 10),
                atomic("amomax", 4, ones), atomic("amomaxu", ones, 4), atomic("amominu", 2, ones),
                atomic("amoswap", 0, 2)});
}

TEST_CASE("a misaligned access is reported, and ignores the low bits", "[riscv]") {
    const CoreBench core(
        "li a1, 0x12345678; sw a1, 0x102(x0); lw a0, 0x100(x0); report; lhu a0, 0x103(x0); report");
    CHECK(core.results == std::vector<std::uint32_t>{0x12345678, 0x1234});
    CHECK(core.misaligned_addresses == std::vector<std::uint32_t>{0x102, 0x103});
}

TEST_CASE("what a core cannot do is a fault", "[riscv]") {
    using enum CoreFault::Cause;
    for (const std::string text :
         {"sh1add a0, a1, a2", "clz a0, a1", "amoadd.w a0, a1, (a2)", "csrr a0, cycle"}) {
        CHECK(fault_in(text, "n150").cause == illegal_instruction);
    }
    // A shift by 32, and a compressed one that is none of the coprocessor's.
    for (const std::string text :
         {".word 0", ".word 0xFFFFFFFF", ".word 0x02059513", ".word 0xFC010002", "lr.w a0, (a1)"}) {
        CHECK(fault_in(text).cause == illegal_instruction);
    }
    CHECK(fault_in("ebreak").cause == trap);
    CHECK(fault_in("jr x0").cause == wild_jump);
    CHECK(fault_in("auipc a0, 0; jr 6(a0)").value == CoreBench::code_base + 6);
    const CoreFault overflow = fault_in("li a0, 0xFFB00110; mv sp, a0; addi sp, sp, -16; addi sp, sp, -16");
    CHECK(overflow.cause == stack_overflow);
    CHECK(overflow.value == CoreBench::stack_limit - 16);
}

}  // namespace stripesim::test
