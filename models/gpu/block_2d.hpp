#pragma once

#include "models/gpu/gpu_spec.hpp"
#include "models/gpu/tile.hpp"

namespace stripesim::gpu {

/// The rules that one of Intel's 2D block messages of this shape would break, for this tile's operation.
std::vector<BrokenRule> check_block(const Block2dSpec& spec, const Tile& tile, const BlockShape& shape);

TilePlan plan_blocks_2d(const XeSpec& xe, const Tile& tile);

}  // namespace stripesim::gpu
