#include "sim/machine/session.hpp"

#include "sim/scenario/host_buffers.hpp"
#include "sim/scenario/place/place.hpp"
#include "sim/scenario/simulate.hpp"
#include "sim/support/data_folder.hpp"
#include "sim/support/system/temp_folder.hpp"
#include "tests/kernels/run_kernels.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

Launch run_statements(const std::string& statements, const std::string& preset = "p150") {
    const TempFolder folder;
    folder.write("kernel.cpp",
                 "#define WORD(at) *reinterpret_cast<volatile uint32_t*>(at)\nvoid kernel_main() {\n" +
                     statements + "\n}\n");
    folder.write("kernel.toml",
                 "chip.preset = '" + preset + "'\nkernels = [{ source = 'kernel.cpp', cores = [[0, 0]] }]\n");
    return simulate(place_file(folder / "kernel.toml", {}));
}

}  // namespace

TEST_CASE("one chip runs launch after launch, and each has a record of its own", "[simulate]") {
    const Settings settings =
        GENERATE(Settings{}, Settings{{"kernels.0.noc_mode", "dynamic"}, {"kernels.1.noc_mode", "dynamic"}});
    const Program copy = place_file(data_folder() / "scenarios/examples/copy.toml", settings);
    const Binaries binaries = compile_kernels(copy);
    const Launch alone = simulate(copy, binaries, {});
    const Buffer& input = find_buffer(copy, "input");
    const DramBank first_bank = FloorPlan(copy.chip.floor_plan).banks()[0];

    Session session(copy.chip);
    write_buffers(session.host(), copy);
    for (const std::uint32_t mark : {1U, 2U, 3U}) {
        session.host().write_word(first_bank.ports[0], input.address, mark);
        const Cycle begin = session.now();
        const Launch launch = launch_kernels(session, copy, binaries, {});
        CAPTURE(mark, findings_text(launch));
        CHECK(launch.findings.empty());
        CHECK(launch.span.start == begin + alone.span.start);
        CHECK(launch.ns() == Approx(alone.ns()).epsilon(0.03));
        CHECK(launch.traffic.bytes_written == input.size());
        std::uint64_t dram_bytes = 0;
        for (const ChannelLoad& channel : launch.loads.channels) dram_bytes += channel.bytes;
        CHECK(dram_bytes == 2 * input.size());
        const auto output = read_buffer(session.host(), copy, find_buffer(copy, "output"));
        CHECK(output.front() == mark);
        CHECK((output == read_buffer(session.host(), copy, input)));
    }
}

TEST_CASE("a register that is not modelled stops the run by name", "[simulate]") {
    const auto [statement, words] = GENERATE(table<std::string, std::string>({
        {"DPRINT << WORD(0xFFB20300);", "loads from the register at 0xffb20300 (the NIU of NoC 0)"},
        {"DPRINT << WORD(0xFFB30380);", "loads from the register at 0xffb30380 (the NIU of NoC 1)"},
        {"WORD(0xFFB20208) = 0;", "stores to the register at 0xffb20208"},
        {"WORD(0xFFB20034) = 1;", "stores to the register at 0xffb20034"},
        {"WORD(0xFFB2001C) = 1 << 27; WORD(0xFFB20040) = 1;", "a command with NOC_CMD_ARB_PRIORITY"},
        {"WORD(0xFFB40040) = 1;", "(the NoC overlay's streams)"},
        {"WORD(0xFFE40000) = 1;", "(the coprocessor's instruction queues)"},
        {"WORD(0xFFB121B0) = 0;", "starts or stops cores"},
        {"noc_inline_dw_write<InlineWriteDst::REG>(get_noc_addr(0xFFB41000), 1);",
         "reaches the register at 0xffb41000"},
        {"asm volatile(\".insn i 0x73, 2, t0, x0, 0x7C1\" ::: \"t0\");", "the CSR 0x7c1"},
    }));
    const Launch result = run_statements(statement);
    CAPTURE(statement, findings_text(result));
    const auto finding = std::ranges::find(result.findings, "unmodelled-register", &Finding::code);
    REQUIRE(finding != result.findings.end());
    CHECK(finding->where.line == 3);
    CHECK_THAT(finding->message, ContainsSubstring(words));
    CHECK_FALSE(result.riscs[0].returned);
}

TEST_CASE("a call through a null pointer is a wild jump, though the boot jump is there", "[simulate]") {
    const Launch result = run_statements("reinterpret_cast<void (*)()>(WORD(0x30000))();");
    CHECK(result.findings.at(0).code == "wild-jump");
    CHECK(result.findings.at(0).where.line == 3);
}

TEST_CASE("a finite loop of prints or zones is not taken for a stuck one", "[simulate]") {
    const Launch result =
        run_statements(GENERATE("for (uint32_t i = 0; i < 3000000; ++i) DPRINT << i << ENDL();",
                                "for (uint32_t i = 0; i < 3000000; ++i) { DeviceZoneScopedN(\"z\"); }"));
    CHECK(result.findings.empty());
    CHECK(result.riscs[0].returned);
}

}  // namespace stripesim::test
