#pragma once

#include <string>
#include <vector>

#include "sim/device/capture/captured_launch.hpp"

namespace stripesim {

/// Paths from the scenario's folder.
struct CaptureFiles {
    std::string state;
    std::string host_writes;
    std::vector<std::string> builds;
    std::vector<std::string> memory = {};
    std::vector<std::string> outputs = {};
};

/// A `[chip]` that needs no file of the user's: the nearest shipped preset, and what differs from it.
std::string chip_table(const ChipSpec& chip);

std::string capture_text(const CapturedLaunch& launch, const CaptureFiles& files,
                         const std::string& chip_table, const std::string& layout);

}  // namespace stripesim
