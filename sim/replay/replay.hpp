#pragma once

#include <string>
#include <vector>

#include "sim/observe/launch.hpp"
#include "sim/replay/trace.hpp"

namespace stripesim {

struct ReplayOptions {
    Stepping stepping = Stepping::fast;
    bool timelines = false;
    /// A port number or policy to send the DRAM transfers through, in place of the recorded endpoints.
    std::string port = {};
    /// The sizes of the transfers that are too large for the profiler, each as `[WHO=]BYTES`.
    std::vector<std::string> large_bytes = {};
};

/// Predicts a trace on a chip. Throws `InputError` if the trace cannot have come from such a chip.
Launch replay(Trace trace, const ChipSpec& chip, const ReplayOptions& options = {});

}  // namespace stripesim
