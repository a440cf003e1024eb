#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {

using test::ScenarioFolder;
using ArgumentWords = std::vector<std::uint32_t>;

TEST_CASE("each core gets its own flattened arguments", "[place]") {
    const Program program = ScenarioFolder().placed_kernel(
        "core_ranges = [[[6, 0], [7, 1]]]\nbank = '=bank + i'\ncompile_time_args = ['=n', '=accessor(src)', "
        "'=accessor()']\n"
        "runtime_args = ['=i', ['=virtual(x, y)', '=split(10)'], '=bank', -1, true, '=float_bits(1.5)', "
        "'=src.pages']\n"
        "start_delay = '=100 * i'\ndefines = { A = '=bank_count', B = 'x y', C = true }",
        "[params]\nbank = 2\nbank_count = '=dram.banks'\n[buffers.src]\npage_size = 100\npages = 7");
    REQUIRE(program.kernels.size() == 1);
    const Kernel& kernel = program.kernels[0];
    CHECK(kernel.compile_time_args == ArgumentWords{4, 2, 128, 0, 0});
    CHECK(kernel.defines == decltype(kernel.defines){{"A", "8"}, {"B", "x y"}, {"C", "1"}});
    CHECK(kernel.cores.at(1).runtime_args == ArgumentWords{1, 10, 2, 3, 3, 3, 0xFFFFFFFF, 1, 0x3FC00000, 7});
    CHECK(kernel.cores.at(3).runtime_args == ArgumentWords{3, 10, 3, 2, 8, 5, 0xFFFFFFFF, 1, 0x3FC00000, 7});
    CHECK(kernel.cores.at(3).start_delay == 300);
}

TEST_CASE("a config chooses the RISC and the NoC as tt-metal does", "[place]") {
    const auto [keys, processor, noc] = GENERATE(table<std::string, Processor, int>({
        {"", Processor::brisc, 0},
        {"config = 'reader'", Processor::ncrisc, 0},
        {"config = 'writer'", Processor::brisc, 1},
        {"config = 'compute'", Processor::trisc0, 0},
        {"config = 'reader'\nnoc = 'NOC_1'", Processor::ncrisc, 1},
    }));
    const Kernel kernel = ScenarioFolder().placed_kernel("cores = [[0, 0]]\n" + keys).kernels.at(0);
    CHECK(kernel.processor == processor);
    CHECK(kernel.noc == noc);
}

TEST_CASE("compile-time arguments that differ between cores give a kernel for each run of cores", "[place]") {
    const auto kernels =
        ScenarioFolder().placed_kernel("cores = '=row_major(5, 0)'\ncompile_time_args = ['=i // 3']").kernels;
    REQUIRE(kernels.size() == 2);
    CHECK(kernels[0].cores.size() == 3);
    CHECK(kernels[1].compile_time_args == ArgumentWords{1});
    CHECK(kernels[1].entry == 0);
}

TEST_CASE("named arguments come before tensor addresses, and those before unnamed ones", "[place]") {
    const Program program = ScenarioFolder().placed_kernel(
        "cores = [[3, 0]]\ncompile_time_args = [9]\nruntime_args = [8]\ncommon_runtime_args = [7]\n"
        "named_runtime_args = { z = '=x', a = 5 }\nnamed_common_runtime_args = { c = 6 }\n"
        "bindings = { dfb = { in0 = 2 }, sem = { ready = 1 }, tensor = { input = 'src' } }",
        "[buffers.src]\npage_size = 64\npages = 1\naddress = 4096", {"chip.accessor_words=1"});
    const Kernel& kernel = program.kernels.at(0);
    CHECK(kernel.bindings == Bindings{{"z", "a"}, {"c"}, {{"in0", 2}}, {{"ready", 1}}, {{"input", 1, 1}}});
    CHECK(kernel.compile_time_args == ArgumentWords{9, 2});
    CHECK(kernel.common_runtime_args == ArgumentWords{6, 4096, 7});
    CHECK(kernel.cores.at(0).runtime_args == ArgumentWords{3, 5, 8});
}

TEST_CASE("a param or buffer with the name of a core's number is never mistaken for it", "[place]") {
    const ScenarioFolder folder;
    const std::string names = "[params]\nn = 2\ni = 9\n[buffers.x]\npage_size = 64\npages = 3";
    const std::string kernel = "cores = '=row_major(n, 4)'\nruntime_args = ";
    CHECK(folder.placed_kernel(kernel + "'={n, params.i, core.i, x.pages, core.x}'", names)
              .kernels.at(0)
              .cores.at(1)
              .runtime_args == ArgumentWords{2, 9, 1, 3, 5});
    CHECK_THROWS_WITH(folder.placed_kernel(kernel + "['=i']", names),
                      ContainsSubstring("write params.i or core.i"));
}

TEST_CASE("a mistake in a kernel's table is named with its line", "[place]") {
    const auto [keys, message] = GENERATE(table<std::string, std::string>({
        {"", "s.toml:4: kernels[0]: the key 'cores' or 'core_ranges' is missing"},
        {"cores = [[14, 0]]",
         "s.toml:6: kernels[0].cores[0]: there is no core [14, 0]; kernels have 14 x 10 cores"},
        {"cores = [0, 0]", "each in its own brackets"},
        {"cores = [[0, 0], [0, 0]]", "listed twice"},
        {"cores = '=row_major(41, 100)'", "41 cores from index 100 do not exist; this chip has 140"},
        {"core_ranges = [[0, 0], [1, 1]]", "inside the list of ranges"},
        {"core_ranges = [[[1, 0], [0, 1]]]", "the lower x and y first"},
        {"cores = [[0, 0]]\nruntime_args = [\n0x100000000]",
         "s.toml:8: kernels[0].runtime_args[0]: found 4294967296"},
        {"cores = [[0, 0]]\nruntime_args = [0.5]", "float_bits"},
        {"cores = [[0, 0]]\nruntime_args = ['=bank']", "the name 'bank' is not in scope"},
        {"cores = [[0, 0]]\nruntime_args = '=list(342, function(k) return k end)'",
         "limit of 341 runtime_args"},
        {"cores = [[0, 0]]\ndefines = { 'A B' = 1 }", "'A B' is not a C++ identifier"},
        {"cores = [[0, 0]]\ndefines = { A = \"1\\n2\" }", "expected one line"},
        {"cores = [[0, 0]]\nnamed_runtime_args.a = 1\nnamed_compile_time_args.a = 1", "are called 'a'"},
        {"cores = [[0, 0]]\ninclude_paths = ['none']", "none' does not exist"},
        {"cores = [[0, 0]]\n[[kernels]]\nsource = 'k.cpp'\nconfig = 'writer'\ncores = [[0, 0]]",
         "s.toml:7: kernels[1]: BRISC of the core [0, 0] already runs kernels[0]"},
    }));
    CHECK_THROWS_WITH(ScenarioFolder().placed_kernel(keys), ContainsSubstring(message));
}

TEST_CASE("a define that looks like a size reaches the kernel as written", "[place]") {
    const Program program = ScenarioFolder().placed_kernel(
        "cores = [[0, 0]]\ndefines = { A = '128B', B = '=mode', C = '=\"1b\"', D = '2 KiB', E = '=mode * 2' "
        "}",
        "params.mode = '64B'");
    const auto& defines = program.kernels.at(0).defines;
    CHECK(defines ==
          decltype(defines){{"A", "128B"}, {"B", "64B"}, {"C", "1b"}, {"D", "2048"}, {"E", "128"}});
}

}  // namespace stripesim
