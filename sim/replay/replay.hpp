#pragma once

#include "sim/replay/trace.hpp"
#include "sim/result/result.hpp"

namespace stripesim {

struct ReplayOptions {
    Stepping stepping = Stepping::fast;
    bool timelines = false;
    /// A port number or policy to send the DRAM transfers through, in place of the recorded endpoints.
    std::string port;
};

/// Predicts a trace on a chip. Throws `InputError` if the trace cannot have come from such a chip.
Result replay(const Trace& trace, const ChipSpec& chip, const ReplayOptions& options = {});

}  // namespace stripesim
