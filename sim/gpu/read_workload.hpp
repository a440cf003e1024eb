#pragma once

#include "models/gpu/device.hpp"
#include "sim/gpu/gpu_chip.hpp"

namespace stripesim {

/// Each table of `[[streams]]`, with the address of every lane at every step.
std::vector<gpu::Stream> read_streams(const std::vector<Field>& tables, const GpuChip& chip,
                                      Interpreter& interpreter);

/// Each table of `[[tiles]]`. One that breaks a vendor's rule is read all the same.
std::vector<gpu::Tile> read_tiles(const std::vector<Field>& tables, const GpuChip& chip);

}  // namespace stripesim
