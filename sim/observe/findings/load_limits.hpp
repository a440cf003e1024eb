#pragma once

#include "sim/observe/findings/findings.hpp"

/// A scenario's kernels have more room than tt-metal gives them on a card.
namespace stripesim {

/// Reports the kernels that tt-metal would refuse to build or load.
void check_load_limits(const LaunchSetup& setup, const Roster& roster, Findings& findings);

/// What firmware and the kernel's globals take of a card's local RAM, or those alone if both do not fit.
std::uint32_t bytes_below_stack(const LaunchedRisc& risc, const TensixSpec& tensix);

}  // namespace stripesim
