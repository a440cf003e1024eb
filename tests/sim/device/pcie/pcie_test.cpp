#include <fmt/core.h>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/presets/presets.hpp"
#include "sim/support/data_folder.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/run_stripesim.hpp"

namespace stripesim::test {
namespace {

std::string pcie_script(const char* name) { return data_folder() / "tests/sim/device/pcie/data" / name; }

ProcessResult run_mock_driver(const std::string& chip, const std::string& step) {
    return run_stripesim({"exec", "--chip", chip, "--", "python3", pcie_script("mock_driver.py"), step});
}

std::string mock_driver_output(const std::string& chip, const std::string& step) {
    const ProcessResult result = run_mock_driver(chip, step);
    INFO(chip << ": " << result.err);
    CHECK(result.status == 0);
    return result.out;
}

}  // namespace

// tt-umd's HARVESTING_NOC_LOCATIONS gives the bits: rows 11, 1, 10, ... 5, and columns 1, 16, 2, 15, ...
// 7, 10.
TEST_CASE("The ARC tells the driver the preset's product, clock, firmware and harvesting", "[pcie]") {
    const auto [chip, expected] = GENERATE(table<std::string, std::string>({
        {"n150", "id 401e1e52 next ffffffff board 18 1000 MHz firmware 13030000 fused 1\n"},
        {"n300", "id 401e1e52 next ffffffff board 14 1000 MHz firmware 13030000 fused 1000000001\n"},
        {"p150", "id b1401e52 next ffffffff board 40 1350 MHz firmware 13030000 fused 1010 dram ff pcie 1\n"},
        {"p100",
         "id b1401e52 next ffffffff board 43 1350 MHz firmware 13030000 fused 11000000000000 dram 7f pcie "
         "4\n"},
    }));
    CHECK(mock_driver_output(chip, "identity") == expected);
}

TEST_CASE("The ARC answers more messages than its queue has entries", "[pcie]") {
    CHECK(mock_driver_output(GENERATE("n150", "p150"), "messages") ==
          "[1, 11, 21, 31, 41, 51, 61, 71, 81, 91]\n");
}

TEST_CASE(
    "What a driver writes through a TLB window is there in L1, in DRAM, through BAR 4 and after reopening",
    "[pcie]") {
    CHECK(mock_driver_output(GENERATE("n150", "p150"), "memory") == "True True True True\n");
}

TEST_CASE("A multicast window writes to its rectangle and no further", "[pcie]") {
    CHECK(mock_driver_output(GENERATE("n150", "p150"), "multicast") == "0110 0110 0000\n");
}

TEST_CASE("The NoC reads and writes the program's memory, through the iATU and the DMA callbacks", "[pcie]") {
    CHECK(mock_driver_output(GENERATE("n150", "p150"), "dma") == "True True\n");
}

TEST_CASE("A driver's access to what is not modelled ends the run by name", "[pcie]") {
    const auto [step, message] = GENERATE(table<std::string, std::string>({
        {"unknown_message", "ARC message 0x19"},
        {"unknown_register", "0x10 in BAR 2"},
        {"past_window", "past the end of its TLB window"},
        {"multicast_read", "set to multicast"},
        {"outside_bars", "none of the card's BARs"},
    }));
    const ProcessResult result = run_mock_driver("n150", step);
    CHECK(result.status == 1);
    CHECK_THAT(result.err, ContainsSubstring(message));
}

TEST_CASE("A forked process is refused the device, and its parent keeps it", "[pcie]") {
    CHECK(mock_driver_output("n150", "forked") == "child 1 parent 401e1e52\n");
}

TEST_CASE("The library ends its program with a message when there is no simulator", "[pcie]") {
    const TempFolder folder;
    const auto [setup, message] = GENERATE(table<std::string, std::string>({
        {"", "only in a program that `stripesim exec` started"},
        {"os.environ['STRIPESIM_EXEC_FOLDER'] = '.'", "no longer answers"},
        {"os.environ['STRIPESIM_EXEC_FOLDER'] = '.'; s = socket.socket(socket.AF_UNIX); s.bind('pcie'); "
         "s.listen();"
         "threading.Thread(target=lambda: s.accept()[0].close()).start()",
         "the simulator has stopped"},
    }));
    const ProcessResult result =
        run_process({.program = find_program("python3").value(),
                     .arguments = {"-c",
                                   "import ctypes, os, socket, sys, threading\n" + setup +
                                       "\nctypes.CDLL(sys.argv[1]).libttsim_init()",
                                   program().parent_path() / "lib/stripesim/libttsim.so"},
                     .folder = folder.path()});
    CHECK(result.status == 1);
    CHECK_THAT(result.err, ContainsSubstring(message));
}

TEST_CASE("The current ttnn sees the card's grid, boots its firmware, and moves tensors", "[pcie][ttnn]") {
    const auto python = current_ttnn_python_or_skip();
    if (!python) return;
    // Each firmware is one in the wheel whose tables have room for that many banks of L1 and DRAM.
    const auto [chip, firmware] =
        GENERATE(table<std::string, std::string>({{"n150", "16071545360842019846"},
                                                  {"p150", "8419944684453797830"},
                                                  {"p100", "10718681374128245947"}}));
    const TempFolder folder;
    const ProcessResult result = run_stripesim(
        {"exec", "--chip", chip, "--", *python, pcie_script("current_release.py"), folder.path(), firmware},
        folder.path());
    INFO(chip << ": " << result.err);
    CHECK(result.status == 0);
    const FloorPlan plan(load_chip(chip).floor_plan);
    CHECK_THAT(result.out, ContainsSubstring(fmt::format("grid {} x {}, {} banks\n", plan.kernel_width(),
                                                         plan.kernel_height(), plan.banks().size())));
    CHECK_THAT(result.out, ContainsSubstring("DRAM matches\nL1 matches\n"));
}

}  // namespace stripesim::test
