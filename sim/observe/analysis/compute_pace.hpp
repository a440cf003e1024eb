#pragma once

#include "sim/observe/launch.hpp"

namespace stripesim {

/// Floors under the share of the time for which the compute kernels work, on the cores that end last.
struct ComputePace {
    /// The core with the highest.
    NocCoord tile;
    /// It has its input and room for its output, or one of its TRISCs runs.
    double busy = 0;
    /// Nothing else on its core has anything to do.
    double alone = 0;

    double working() const { return busy > alone ? busy : alone; }
};

/// Nothing if none of those cores used its coprocessor.
std::optional<ComputePace> find_compute_pace(const Launch& launch);

/// The tiles whose TRISCs drive a coprocessor, in order. A scenario's own TRISC kernels are plain code.
std::vector<NocCoord> computing_tiles(const Launch& launch);

}  // namespace stripesim
