#pragma once

#include <functional>

#include "models/gpu/tile.hpp"

namespace stripesim::gpu {

/// The rules that a message of this shape would break.
using ShapeRules = std::function<std::vector<BrokenRule>(const BlockShape&)>;

/// The messages to choose among: no legal shape is larger than `largest` in columns, rows or blocks.
struct ShapeChoice {
    BlockShape largest;
    ShapeRules rules;
    /// A tile is cut only after a multiple of this many rows.
    std::int64_t row_step = 1;
};

/// Covers the tile exactly with the fewest legal messages, row by row; or with its own `block` if it has one.
/// If neither can be done, the plan names the rules in the way.
TilePlan split_tile(const Tile& tile, MessageKind kind, const ShapeChoice& choice);

}  // namespace stripesim::gpu
