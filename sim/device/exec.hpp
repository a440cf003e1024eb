#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/device/exec_folder.hpp"
#include "sim/device/launch/launches.hpp"
#include "sim/report/exec_report.hpp"

namespace stripesim {

struct ExecOptions {
    std::vector<std::string> command;
    ProtocolChoice protocol = ProtocolChoice::automatic;
    bool check = true;
    std::vector<std::string> allowed;
    bool strict = false;
    bool reuse = true;
    /// Takes each of our lines as it comes.
    std::function<void(const std::string&)> print;
    /// If there is one, each launch is captured for it.
    CaptureListener captured;
};

struct ExecOutcome {
    /// As a shell reports it. Nothing if the program was ended because the card could not go on.
    std::optional<int> status;
    bool opened_device = false;
};

/// Runs a command to its end, and is the card of each process in it that opens one. Throws `InputError` if it
/// cannot be started.
ExecOutcome exec_on_card(const ChipSpec& chip, const ExecOptions& options, ExecReport& report);

}  // namespace stripesim
