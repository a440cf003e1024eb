#include <fmt/core.h>

#include "tests/kernels/run_kernels.hpp"
#include "tests/support/catch.hpp"

namespace stripesim::test {
namespace {

struct StepCycles {
    double after_a_wait = 0;
    double in_a_row = 0;
};

/// What the stand-in's neighbour sees of 101 steps with one output.
StepCycles time_stand_in(const std::string& chip, int inputs, int cycles) {
    constexpr int steps = 101;
    std::string cbs;
    std::string operands;
    for (int operand = 0; operand <= inputs; ++operand) {
        const int cb = operand < inputs ? operand : 16;
        cbs += fmt::format("{{ buffer_index = {}, page_size = 64, total_size = {} }}, ", cb, 64 * steps);
        operands += fmt::format(", {}, 1, 1", cb);
    }
    const std::string scenario = fmt::format(R"toml(
        chip.preset = "{0}"
        cbs = [{1}]
        [[kernels]]
        source = "=source"
        cores = [[0, 0]]
        runtime_args = [{2}, {3}]
        [[kernels]]
        source = '=shipped("compute/stand_in.cpp")'
        config = "compute"
        cores = [[0, 0]]
        runtime_args = [{3}, {4}, {2}, 1{5}]
    )toml",
                                             chip, cbs, inputs, steps, cycles, operands);
    const Launch result = simulate(place_text("feed_stand_in.cpp", scenario));
    CHECK_THAT(findings_text(result), Equals(""));
    const auto& zones = result.riscs.front().zones;
    return {static_cast<double>(zones.at("first").cycles),
            static_cast<double>(zones.at("others").cycles) / (steps - 1)};
}

}  // namespace

TEST_CASE("a step of the stand-in takes its cycles, whatever the number of CBs", "[stand_in]") {
    const std::string chip = GENERATE("p150", "n150");
    const auto [inputs, cycles] = GENERATE(table<int, int>({{1, 200}, {2, 200}, {2, 1001}, {7, 1001}}));
    CAPTURE(chip, inputs, cycles);
    const StepCycles step = time_stand_in(chip, inputs, cycles);
    CHECK(step.in_a_row == Approx(cycles).margin(0.5));
    // The time that it waited is not made up for. Only handing over the pages comes on top.
    CHECK(step.after_a_wait >= cycles);
    CHECK(step.after_a_wait <= cycles + 25 * (inputs + 2));
}

TEST_CASE("a step that is too short for the stand-in's calls takes as long as they do", "[stand_in]") {
    const std::string chip = GENERATE("p150", "n150");
    const int inputs = GENERATE(1, 2, 7);
    CAPTURE(chip, inputs);
    const double least = time_stand_in(chip, inputs, 0).in_a_row;
    // The manual's figure.
    CHECK(least == Approx(25 + 36 * (inputs + 1)).margin(5));
    CHECK(time_stand_in(chip, inputs, 40).in_a_row == Approx(least).margin(0.5));
}

}  // namespace stripesim::test
