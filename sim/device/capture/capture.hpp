#pragma once

#include <string>
#include <utility>
#include <vector>

#include "models/noc/noc_spec.hpp"
#include "sim/device/capture/captured_launch.hpp"
#include "sim/input/scenario.hpp"
#include "sim/observe/launch.hpp"
#include "sim/observe/watch_options.hpp"

/// A scenario that `exec --capture` wrote. Everything here throws `InputError`.
namespace stripesim {

/// The endpoint that one RISC is to use for a bank on a NoC, in place of the one in its firmware's table.
struct PortChoice {
    LogicalCoord core;
    Processor processor = Processor::brisc;
    int noc = 0;
    int bank = 0;
    int port = 0;
};

/// With its settings applied and its files read. Its `elves` are the folders that hold them.
struct Capture : CapturedLaunch {
    std::string file;
    std::vector<std::pair<std::string, std::string>> params;
    ChipSpec chip;
    std::vector<PortChoice> ports;
    /// Of its files' bytes.
    std::string digest;
};

bool is_capture(const Scenario& scenario);
Capture load_capture(const Scenario& scenario);

/// Runs it in a simulation of its own, and compares its outputs with those that were captured. The result
/// holds the final bytes of the outputs in `kept`.
Launch run_capture(const Capture& capture, const WatchOptions& watch, Stepping stepping,
                   const std::vector<std::string>& kept);

}  // namespace stripesim
