#pragma once

#include <optional>
#include <vector>

#include "models/gpu/rules.hpp"
#include "models/gpu/swizzle.hpp"

namespace stripesim::gpu {

enum class TileOp { load, store, prefetch };
enum class Arrangement { plain, transposed, vnni };

/// What one message moves: `count` blocks side by side, each `width` elements by `height` rows.
struct BlockShape {
    std::int64_t width = 1;
    std::int64_t height = 1;
    std::int64_t count = 1;

    auto operator<=>(const BlockShape&) const = default;
    std::int64_t columns() const { return width * count; }
};

/// The array in global memory that a tile is cut from. All but its height are in bytes.
struct Surface {
    std::int64_t base = 0;
    std::int64_t pitch = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;
};

/// A dimension of a TMA box past the second.
struct OuterDimension {
    std::int64_t size = 1;
    std::int64_t stride = 0;
};

/// A rectangle of a surface, in elements and rows. It may hang over the surface's edges.
struct Tile {
    TileOp op = TileOp::load;
    Arrangement arrangement = Arrangement::plain;
    std::int64_t element_bytes = 1;
    std::int64_t width = 1;
    std::int64_t height = 1;
    Surface surface = {};
    std::int64_t x = 0;
    std::int64_t y = 0;
    /// The shape of every message, if it is not left to the split.
    std::optional<BlockShape> block = {};

    /// TMA only.
    Swizzle swizzle = {};
    std::int64_t shared_base = 0;
    std::vector<OuterDimension> outer = {};

    std::int64_t planes() const;
};

struct Message {
    std::int64_t x = 0;
    std::int64_t y = 0;
    BlockShape shape;
};

/// A 1D message lies inside the surface, and runs on into the next row if there is no gap between them.
enum class MessageKind { block_2d, block_1d, tma_box };

/// How a tile is moved. It has no messages if it breaks a rule.
struct TilePlan {
    MessageKind kind = MessageKind::block_2d;
    std::vector<BrokenRule> broken = {};
    std::vector<Message> messages = {};
    /// The room that it takes, padding included.
    std::int64_t register_bytes = 0;
    std::int64_t shared_bytes = 0;
};

struct ByteRun {
    std::uint64_t address = 0;
    std::uint64_t bytes = 0;
};

/// The bytes of global memory that a message touches. Those outside the surface are not among them.
std::vector<ByteRun> footprint(const Tile& tile, MessageKind kind, const Message& message);

}  // namespace stripesim::gpu
