#pragma once

#include "models/gpu/gpu_spec.hpp"
#include "models/gpu/tile.hpp"

namespace stripesim::gpu {

/// A tile on an Intel part with no 2D hardware. Software does any transposing or packing afterwards, so those
/// take the same messages. A message that starts on a cache line may be the longer, aligned kind.
TilePlan plan_blocks_1d(const XeSpec& xe, std::int64_t line_bytes, const Tile& tile);

}  // namespace stripesim::gpu
