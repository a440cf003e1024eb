#pragma once

#include <variant>

#include "models/gpu/gpu_spec.hpp"
#include "models/gpu/tile.hpp"

namespace stripesim::gpu {

/// The first of M, B and S, in that order, for which no mode is left.
enum class SwizzleMismatch { base, bits, shift };

/// All three numbers must match: CUTLASS's own look-up of the mode forgets S.
std::variant<TmaMode, SwizzleMismatch> find_tma_mode(const TmaSpec& spec, const Swizzle& swizzle);

/// Boxes of different shapes need a descriptor each.
TilePlan plan_tma_boxes(const TmaSpec& spec, const Tile& tile);

}  // namespace stripesim::gpu
