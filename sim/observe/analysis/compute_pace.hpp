#pragma once

#include "sim/observe/launch.hpp"

namespace stripesim {

/// The core whose compute kernel is at work for longest.
struct ComputePace {
    NocCoord tile;
    /// The share of the time for which it has its input, and room for its output.
    double working = 0;
};

/// Nothing if no kernel used a coprocessor.
std::optional<ComputePace> find_compute_pace(const Launch& launch);

/// The tiles whose TRISCs drive a coprocessor, in order. A scenario's own TRISC kernels are plain code.
std::vector<NocCoord> computing_tiles(const Launch& launch);

}  // namespace stripesim
