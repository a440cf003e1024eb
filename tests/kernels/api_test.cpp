#include "tests/kernels/run_kernels.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

using Lines = std::vector<std::string>;

/// The kernels check each call's effect with ASSERT, on Blackhole as a reader and on Wormhole as a writer.
void check_on_bench(const std::string& source, std::size_t side = 1) {
    const auto [chip, config] =
        GENERATE(table<std::string, std::string>({{"p150", "reader"}, {"n150", "writer"}}));
    CAPTURE(chip);
    const Launch result = simulate(place_file(
        kernel_data() / "bench.toml",
        {{"source", source}, {"chip.preset", chip}, {"config", config}, {"side", std::to_string(side)}}));
    CHECK_THAT(findings_text(result), Equals(""));
    CHECK(printed_lines(result) == Lines(side * side, "done"));
}

bool copies(const Settings& settings) {
    const Launch result = run_keeping(place_file(kernel_data() / "copy.toml", settings), {"input", "output"});
    CHECK_THAT(findings_text(result), Equals(""));
    return result.buffers.at("output") == result.buffers.at("input");
}

}  // namespace

TEST_CASE("a kernel sees its arguments, coordinates, circular buffers and clock", "[api]") {
    check_on_bench("basics.cpp", 2);
}

TEST_CASE("the numeric helpers give tt-metal's answers, also for zeros and NaNs", "[api]") {
    check_on_bench("numeric.cpp");
}

TEST_CASE("every address generator finds its pages", "[api]") { check_on_bench("generators.cpp"); }

TEST_CASE("every kind of read brings the right bytes and counts", "[api]") { check_on_bench("reads.cpp"); }

TEST_CASE("every kind of write leaves the right bytes and counts", "[api]") { check_on_bench("writes.cpp"); }

TEST_CASE("multicasts and semaphores reach the right cores", "[api]") { check_on_bench("signals.cpp", 2); }

TEST_CASE("the objects move data between every kind of operand", "[api]") { check_on_bench("objects.cpp"); }

TEST_CASE("the objects multicast and signal in both spellings", "[api]") {
    check_on_bench("object_signals.cpp", 2);
}

TEST_CASE("a copy in each generation of the API gives the right bytes on both chips", "[api]") {
    const std::string source = GENERATE("copy_2025.cpp", "copy_accessor.cpp", "copy_objects.cpp");
    const std::string chip = GENERATE("p100", "n300");
    CAPTURE(source, chip);
    const bool one_word = source != "copy_objects.cpp" && chip == "n300";
    CHECK(copies({{"source", source}, {"chip.preset", chip}, {"chip.accessor_words", one_word ? "1" : "2"}}));
}

TEST_CASE("in dynamic mode two RISCs share both NoCs", "[api]") {
    const std::string kernel = R"(
        [[kernels]]
        source = "=source"
        noc_mode = "dynamic"
        cores = [[2, 3]]
        runtime_args = ["=input.address", "=output.address", "=input.pages"]
    )";
    const Program program = place_text("dynamic.cpp", R"(
        chip.preset = "p150"
        buffers.input = { page_size = 1024, pages = 40, fill = "random" }
        buffers.output = { page_size = 1024, pages = 40 }
        cbs = [{ buffer_index = 0, page_size = 1024, total_size = 2048 }]
    )" + kernel + "config = 'reader'" + kernel + "config = 'writer'");
    const Launch result = run_keeping(program, {"input", "output"});
    CHECK_THAT(findings_text(result), Equals(""));
    CHECK((result.buffers.at("output") == result.buffers.at("input")));
}

TEST_CASE("a kernel reaches arguments, CBs, semaphores and tensors by name", "[api]") {
    const Launch result = simulate(place_text("bindings.cpp", R"(
        chip.preset = "p150"
        buffers.input = { page_size = 64, pages = 10, fill = "index" }
        cbs = [{ buffer_index = 5, page_size = 64, total_size = 64 }]
        semaphores = [{ id = 3, initial_value = 70 }]
        [[kernels]]
        source = "=source"
        cores = [[0, 0]]
        compile_time_args = [99]
        named_compile_time_args = { rows = 10, columns = 20 }
        named_runtime_args = { unused = 0, place = 30 }
        named_common_runtime_args = { shared = 40 }
        runtime_args = [50]
        common_runtime_args = [0, 60]
        bindings = { dfb = { scratch = 5 }, sem = { flag = 3 }, tensor = { input = "input" } }
    )"));
    CHECK_THAT(findings_text(result), Equals(""));
    CHECK(printed_lines(result) == Lines{"10 20 30 40 50 60 70 " + std::to_string(9 * 64 / 4)});
}

TEST_CASE("prints, zones and a failed ASSERT reach the result", "[api]") {
    const Launch result = simulate(place_file(kernel_data() / "bench.toml", {{"source", "debugging.cpp"}}));
    CHECK(printed_lines(result) == Lines{"-2 0000beef 0xff 1.5 text 2.5", "ab 1099511627776", "hex ff  -2 10",
                                         "1.50 0.13 4294967295", "on NCRISC", "1: 7 8", "1 2", "no newline"});
    CHECK(result.prints.front().processor == Processor::ncrisc);
    CHECK(result.prints.front().cycle >= Cycle{3} * 120);

    const RiscResult& risc = result.riscs.front();
    CHECK(risc.zones.at("outer").count == 3);
    CHECK(risc.zones.at("outer").cycles == Approx(3 * 120).margin(6));
    CHECK(risc.zones.at("inner").cycles == Approx(3 * 20).margin(6));
    CHECK(risc.zones.at("around nothing").cycles == 0);
    REQUIRE(risc.data.size() == 2);
    CHECK(risc.data[0].name == "answer");
    CHECK(risc.data[0].value == std::uint64_t{42} << 32);
    CHECK(risc.data[1].value == 9);

    REQUIRE(result.findings.size() == 1);
    CHECK(result.findings[0].code == "assert-failed");
    CHECK_THAT(result.findings[0].message, ContainsSubstring("get_arg_val<int>(10) > 0"));
    CHECK_THAT(result.findings[0].where.file, ContainsSubstring("debugging.cpp"));
}

TEST_CASE("neither a kernel's folder nor a label is assembled as code", "[api]") {
    const std::string level = GENERATE("O0", "O2");
    const auto run_in = [&](const std::string& name) {
        const TempFolder folder;
        const auto source = folder.write(name + "/kernel.cpp", R"(
            void kernel_main() {
                DeviceZoneScopedN("b\";nop;#%0");
                WAYPOINT("\n nop");
                asm volatile("fence");
                DeviceTimestampedData("c\";nop;#", 7);
            })");
        return simulate(place_file(kernel_data() / "bench.toml",
                                   {{"source", source}, {"kernels.0.opt_level", level}}))
            .riscs.front();
    };
    const RiscResult odd = run_in("a\";nop;#");
    CHECK(odd.instructions == run_in("plain").instructions);
    CHECK(odd.zones.at("b\";nop;#%0").count == 1);
    CHECK(odd.data.at(0).name == "c\";nop;#");
}

TEST_CASE("a small call in a loop takes about as many cycles as on silicon", "[api]") {
    // The slopes from 64 to 256 calls of 128 bytes, in tenstorrent/tt-low-level-documentation's NoC estimator
    // tables.
    const auto [chip, silicon] = GENERATE(table<std::string, std::vector<double>>(
        {{"p100", {23, 20, 22, 26, 35, 39}}, {"n300", {22, 20, 21, 25, 31, 35}}}));
    const Lines loops{"L1 write",   "stateful write",   "bank read",
                      "bank write", "interleaved read", "interleaved write"};
    SimulateOptions options;
    options.check = false;
    const Launch result = simulate(
        place_file(
            kernel_data() / "bench.toml",
            {{"source", "call_costs.cpp"}, {"chip.preset", chip}, {"kernels.0.runtime_args", "[256]"}}),
        options);
    for (std::size_t i = 0; i < loops.size(); ++i) {
        CAPTURE(chip, loops[i]);
        CHECK(static_cast<double>(result.riscs[0].zones.at(loops[i]).cycles) / 256 ==
              Approx(silicon[i]).epsilon(0.15));
    }
}

}  // namespace stripesim::test
