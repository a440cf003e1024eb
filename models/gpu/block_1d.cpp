#include "models/gpu/block_1d.hpp"

namespace stripesim::gpu {

TilePlan plan_blocks_1d(const XeSpec& xe, std::int64_t line_bytes, const Tile& tile) {
    const Surface& surface = tile.surface;
    const std::int64_t size = tile.element_bytes;
    RuleCheck check;
    check.multiple_of(Quantity::surface_base, surface.base, xe.alignment);
    check.multiple_of(Quantity::surface_pitch, surface.pitch, xe.alignment);
    check.at_least(Quantity::surface_pitch, surface.pitch, surface.width);
    check.multiple_of(Quantity::x, tile.x, std::max<std::int64_t>(1, xe.alignment / size));
    TilePlan plan{MessageKind::block_1d, check.broken};
    if (!plan.broken.empty()) return plan;

    const std::int64_t left = std::max<std::int64_t>(0, tile.x);
    const std::int64_t top = std::max<std::int64_t>(0, tile.y);
    const std::int64_t columns = std::min(tile.x + tile.width, surface.width / size) - left;
    const std::int64_t rows = std::min(tile.y + tile.height, surface.height) - top;
    const bool gapless = columns * size == surface.pitch;
    const std::int64_t end = left + (gapless ? columns * rows : columns);
    for (std::int64_t y = top; y < top + (gapless ? 1 : rows); ++y) {
        for (std::int64_t x = left; x < end; x += plan.messages.back().shape.width) {
            const bool aligned = (surface.base + y * surface.pitch + x * size) % line_bytes == 0;
            const int vector_bytes = aligned ? xe.block_1d.aligned_bytes : xe.block_1d.bytes;
            const int most = tile.op == TileOp::prefetch ? xe.block_1d.prefetch_bytes : vector_bytes;
            plan.messages.push_back({x, y, {std::min(end - x, most / size), 1, 1}});
        }
    }
    if (tile.op != TileOp::prefetch)
        plan.register_bytes = plan.shared_bytes = tile.width * tile.height * size;
    return plan;
}

}  // namespace stripesim::gpu
