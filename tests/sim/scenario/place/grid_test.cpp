#include <algorithm>
#include <numeric>
#include <random>

#include "tests/sim/input/scenario_folder.hpp"
#include "tests/support/catch.hpp"

namespace stripesim {
namespace {

Program placed_on(const std::string& preset, const std::string& dispatch,
                  const std::string& cores = "[[0, 0]]") {
    std::vector settings{"chip.preset=" + preset};
    if (!dispatch.empty()) settings.push_back("chip.dispatch=" + dispatch);
    return test::ScenarioFolder().placed_kernel(
        "runtime_args = ['=grid.width', '=grid.height']\ncores = " + cores, "", settings);
}

}  // namespace

TEST_CASE("kernels and L1 banks get the grid of tt-metal's core descriptors", "[place][grid]") {
    const auto [preset, dispatch, width, height] =
        GENERATE(table<std::string, std::string, unsigned, unsigned>({
            {"p100", "", 11, 10},
            {"p150", "", 11, 10},
            {"p150", "Ethernet", 12, 10},
            {"p150", "none", 12, 10},
            {"p150-140", "", 14, 10},
            {"p150-140", "tensix", 13, 10},
            {"n150", "", 8, 8},
            {"n150", "ethernet", 8, 8},
            {"n150", "none", 8, 9},
            {"n300", "", 8, 7},
            {"n300", "ethernet", 8, 8},
            {"wormhole", "", 8, 9},
        }));
    CAPTURE(preset, dispatch);
    const Program program = placed_on(preset, dispatch);
    CHECK(program.kernels.at(0).cores.at(0).runtime_args == std::vector{width, height});
    CHECK(program.l1_banks.size() == std::size_t{width} * height);
}

TEST_CASE("the k-th core, row by row, is the k-th of tt-metal's shuffled L1 banks", "[place][grid]") {
    std::vector<std::size_t> banks(110);
    std::iota(banks.begin(), banks.end(), 0);
    std::shuffle(banks.begin(), banks.end(), std::default_random_engine(0));
    const Program program = placed_on("p150", "");
    for (int k = 0; const std::size_t bank : banks) {
        CHECK(program.l1_banks.at(bank) == LogicalCoord{k % 11, k / 11});
        ++k;
    }
}

TEST_CASE("naming a dispatch core gives the setting that frees it", "[place][grid]") {
    const std::string fix = "set chip.dispatch = \"none\"";
    CHECK_THROWS_WITH(placed_on("p150", "", "[[11, 3]]"),
                      ContainsSubstring("keeps the core [11, 3] for dispatch") && ContainsSubstring(fix) &&
                          ContainsSubstring("ethernet"));
    CHECK_THROWS_WITH(placed_on("n150", "", "[[0, 8]]"),
                      ContainsSubstring(fix) && !ContainsSubstring("ethernet"));
    CHECK_THROWS_WITH(placed_on("p150", "", "'=row_major(120)'"), ContainsSubstring(fix));
    CHECK_THROWS_WITH(placed_on("p150", "", "[[12, 3]]"), !ContainsSubstring(fix));
    CHECK(placed_on("p150", "none", "'=row_major(120)'").kernels.at(0).cores.size() == 120);
}

}  // namespace stripesim
