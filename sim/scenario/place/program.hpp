#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/machine/launch_setup.hpp"
#include "sim/scenario/place/kernel.hpp"

namespace stripesim {

/// Why a card would refuse to launch the program. It is reported as a kernel error, and nothing runs.
struct LaunchFault {
    std::string code;
    std::string message;
    SourceLocation where;
    LogicalCoord core;
};

/// A scenario with everything decided: no expression, policy or default is left.
struct Program : LaunchSetup {
    /// Each param's value as `--set` would take it, in the order of the file.
    std::vector<std::pair<std::string, std::string>> params;
    /// The words of an interleaved buffer's `TensorAccessorArgs`: 2, or 1 as before March 2026.
    int accessor_words = 2;
    std::vector<Kernel> kernels;

    std::optional<LaunchFault> launch_fault;
};

}  // namespace stripesim
