#pragma once

#include "sim/study/sweep/sweep.hpp"

namespace stripesim {

/// A sweep, and a name that tells it from the others: that of the file which it came from.
struct SweepPart {
    std::string origin;
    Sweep sweep;
};

/// Shards of one sweep join up. Other sweeps, and runs of one sweep on changed inputs, follow one another.
/// Throws `InputError` if their metrics differ, or if shards had different inputs.
Sweep merge_sweeps(const std::vector<SweepPart>& parts);

}  // namespace stripesim
