#pragma once

#include "sim/report/launch_row.hpp"

namespace stripesim {

/// tt-metal's `ops_perf_results` table, with a row for each launch. What is not known is empty.
std::string ops_csv(const std::vector<LaunchRow>& launches, const ChipSpec& chip);

/// What tt-metal and its tools call the chip's architecture.
std::string tt_metal_architecture(const ChipSpec& chip);

}  // namespace stripesim
