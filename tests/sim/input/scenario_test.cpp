#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim {

using test::ScenarioFolder;

TEST_CASE("settings replace params and dotted keys, the last one winning", "[scenario]") {
    const Program program = ScenarioFolder().placed_kernel(
        "core_ranges = [[[0, 0], [1, 1]]]\nport = '=policy'\nruntime_args = ['=shape']",
        "[params]\npolicy = 0\nshape = [1, 2]",
        {"policy=1", "policy==i % 3", "shape.1=7", "chip=N150", "chip.clock_mhz = 800",
         "kernels[0].cores==row_major(3, 7)"});
    CHECK(program.chip.name == "n150");
    CHECK(program.chip.clock_mhz == 800);
    const auto& cores = program.kernels.at(0).cores;
    REQUIRE(cores.size() == 3);
    CHECK(cores[1].core == LogicalCoord{0, 1});
    CHECK(cores[2].ports == std::vector(12, 2));
    CHECK(cores[2].runtime_args == std::vector<std::uint32_t>{1, 7});
    CHECK(program.params[0].second == "=i % 3");
}

TEST_CASE("only a path from the command line is sought in the working folder", "[scenario]") {
    const ScenarioFolder folder;
    folder.write("k.cpp", "void kernel_main() {}");
    folder.write("card.toml", "extends = 'n150'");
    folder.write("s.toml",
                 "params.card = 'card.toml'\nchip.preset = '=card'\nkernels = [{ source = 'k.cpp', cores = "
                 "[[0, 0]] }]");
    const TempFolder working;
    working.write("card.toml", "extends = 'p100'\nclock_mhz = 777");
    const auto output_with = [&](const std::string& setting) {
        return test::run_stripesim({"run", folder / "s.toml", "--set", setting}, working.path()).out;
    };
    CHECK_THAT(output_with("chip.preset=card.toml"), ContainsSubstring("777 MHz"));
    CHECK_THAT(output_with("card=card.toml"), ContainsSubstring("777 MHz"));
    CHECK_THAT(output_with("kernels.0.source=k.cpp"), ContainsSubstring("1000 MHz"));
}

TEST_CASE("a mistaken setting is refused with the nearest name", "[scenario]") {
    const auto [setting, message] = GENERATE(table<std::string, std::string>({
        {"reader=2", "setting reader=2: the scenario has no param 'reader'. Did you mean 'readers'?"},
        {"params.reader=2", "Did you mean 'readers'?"},
        {"kernel.0.port=1", "Did you mean 'kernels'?"},
        {"kernels.1.port=1", "a position in a list of 1"},
        {"kernels.0.prot=1",
         "setting kernels.0.prot=1: kernels[0].prot: unknown key 'prot'. Did you mean 'port'?"},
        {"readers", "expected KEY=VALUE"},
    }));
    CHECK_THROWS_WITH(ScenarioFolder().placed("[params]\nreaders = 1", {setting}),
                      ContainsSubstring(message));
}

TEST_CASE("alternatives are split at the commas outside brackets and quotes", "[scenario]") {
    CHECK(parse_alternatives("k=a, [1,2],=f(3,4),'x,y'") ==
          Settings{{"k", "a"}, {"k", "[1,2]"}, {"k", "=f(3,4)"}, {"k", "'x,y'"}});
}

TEST_CASE("a scenario gives the same program however it was saved", "[scenario]") {
    const ScenarioFolder folder;
    folder.write("mes noyaux/lecteur é.cpp", "");
    const Program program =
        place(folder.load("\xEF\xBB\xBF[chip]\r\npreset = \"P150_140\"\r\n[[cbs]]\r\nbuffer_index = "
                          "0\r\ntotal_size = \"96 kib\"\r\n"
                          "data_format = \"float32\"\r\n[[kernels]]\r\nsource = \"mes noyaux/lecteur "
                          "é.cpp\"\r\nprocessor = \"riscv_1\"\r\n"
                          "noc = \"noc1\"\r\nport = \"Round_Robin\"\r\ncores = [[0, 0], [1.0, 0]]"));
    CHECK(program.chip.name == "p150-140");
    CHECK(program.cbs.at(0).total_size == 98304);
    CHECK(program.cbs.at(0).page_size == 4096);
    CHECK(program.kernels.at(0).processor == Processor::ncrisc);
    CHECK(program.kernels.at(0).noc == 1);
    CHECK(program.kernels.at(0).cores.at(1).ports.at(0) == 1);
}

TEST_CASE("a file that is no scenario is refused by its cause", "[scenario]") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"title = 'a'\n[chip\n", "s.toml:2: not valid TOML"},
        {"\n\ntitel = 'a'", "s.toml:3: titel: unknown key 'titel'. Did you mean 'title'?"},
        {"", "the scenario names no chip"},
        {"[chip]\npreset = 'p150'", "nothing would run"},
        {"[chip]\npreset = 'p150'\n[kernels]\nsource = 'k.cpp'", "write [[kernels]]"},
        {"[chip]\npreset = 'p151'", "s.toml:2: chip.preset: unknown preset 'p151'. Did you mean 'p150'?"},
        {"chip.preset = 'h100'", "Did you mean 'nvidia-h100'?"},
        {"\xFF\xFEt", "the file is UTF-16"},
        {"title = " + std::string(40, '[') + std::string(40, ']'), "limit of 32 levels"},
        {"title = " + std::string(100'000, '['), "s.toml:1"},
        {std::string(5 << 20, '\n'), "over the limit of 4194304 bytes"},
    }));
    CHECK_THROWS_WITH(place(ScenarioFolder().load(text)), ContainsSubstring(message));
}

TEST_CASE("a title that only looks like an expression stays text", "[scenario]") {
    const ScenarioFolder folder;
    CHECK(folder.placed("title = '=SUM(A1) <b>'").title == "=SUM(A1) <b>");
    CHECK(folder.placed("title = '=1+1'").title == "=1+1");
    CHECK(folder.placed("title = \"=k .. ' readers'\"\n[params]\nk = 3").title == "3 readers");
}

TEST_CASE("a scenario written out gives the same program from another folder", "[scenario]") {
    const ScenarioFolder folder;
    folder.write("card.toml", "extends = 'n300'");
    folder.write("data.bin", "12345");
    folder.write("include/a.h", "");
    const Scenario scenario =
        folder.load(ScenarioFolder::with_kernel(
                        "title = 'a \"b\" \\ c'\n[params]\nname = 'k.cpp'\n[buffers.z]\npage_size = 4\nfile "
                        "= 'data.bin'\n"
                        "[buffers.a]\npage_size = 64\npages = 1",
                        "cores = [[0, 0]]\ninclude_paths = ['include']\nruntime_args = ['=a.address']"),
                    {"chip.preset=card.toml", "kernels.0.source==name"});
    const TempFolder elsewhere;
    const Program copy =
        place(load_scenario(elsewhere.write("copy.toml", scenario_text(scenario, elsewhere.path()))));
    const Program original = place(scenario);
    CHECK(copy.title == original.title);
    CHECK(copy.chip.name == "card");
    CHECK(copy.buffers.at(0).pages == 2);
    CHECK(copy.kernels.at(0).cores.at(0).runtime_args == original.kernels.at(0).cores.at(0).runtime_args);
    CHECK(std::filesystem::equivalent(copy.kernels.at(0).include_paths.at(0), folder / "include"));
}

}  // namespace stripesim
