#include "models/gpu/tma.hpp"

#include "models/gpu/split.hpp"

namespace stripesim::gpu {
namespace {

std::vector<BrokenRule> check_tensor(const TmaSpec& spec, const TmaMode& mode, const Tile& tile) {
    const Surface& surface = tile.surface;
    RuleCheck check;
    check.multiple_of(Quantity::surface_base, surface.base, mode.global_alignment);
    check.multiple_of(Quantity::surface_pitch, surface.pitch, spec.granule);
    check.at_least(Quantity::surface_pitch, surface.pitch, surface.width);
    check.at_most(Quantity::surface_pitch, surface.pitch, spec.most_stride);
    check.at_most(Quantity::surface_width, surface.width, spec.most_elements * tile.element_bytes);
    check.at_most(Quantity::surface_height, surface.height, spec.most_elements);
    const std::int64_t granule_elements = std::max<std::int64_t>(1, spec.granule / tile.element_bytes);
    check.multiple_of(Quantity::x, tile.x, granule_elements);
    check.multiple_of(Quantity::tile_width, tile.width, granule_elements);
    if (tile.op == TileOp::store) {
        check.at_least(Quantity::x, tile.x, 0);
        check.at_least(Quantity::y, tile.y, 0);
    }
    check.multiple_of(Quantity::shared_base, tile.shared_base, spec.shared_alignment);
    check.at_most(Quantity::rank, 2 + std::ssize(tile.outer), spec.rank);
    for (const OuterDimension& dimension : tile.outer) {
        check.at_most(Quantity::outer_size, dimension.size, spec.box_elements);
        check.multiple_of(Quantity::outer_stride, dimension.stride, spec.granule);
        check.at_most(Quantity::outer_stride, dimension.stride, spec.most_stride);
    }
    return check.broken;
}

std::vector<BrokenRule> check_box(const TmaSpec& spec, const TmaMode& mode, const Tile& tile,
                                  const BlockShape& box) {
    RuleCheck check;
    check.at_most(Quantity::block_width, box.width, spec.box_elements);
    check.at_most(Quantity::block_height, box.height, spec.box_elements);
    check.at_most(Quantity::block_count, box.count, 1);
    check.multiple_of(Quantity::message_width, box.width * tile.element_bytes, spec.granule);
    if (mode.span_bytes > 0)
        check.at_most(Quantity::message_width, box.width * tile.element_bytes, mode.span_bytes);
    return check.broken;
}

}  // namespace

std::variant<TmaMode, SwizzleMismatch> find_tma_mode(const TmaSpec& spec, const Swizzle& swizzle) {
    SwizzleMismatch mismatch = SwizzleMismatch::base;
    for (const TmaMode& mode : spec.modes) {
        if (mode.swizzle == swizzle) return mode;
        if (mode.swizzle.base != swizzle.base) continue;
        mismatch = std::max(
            mismatch, mode.swizzle.bits == swizzle.bits ? SwizzleMismatch::shift : SwizzleMismatch::bits);
    }
    return mismatch;
}

TilePlan plan_tma_boxes(const TmaSpec& spec, const Tile& tile) {
    const auto found = find_tma_mode(spec, tile.swizzle);
    const auto* mode = std::get_if<TmaMode>(&found);
    if (mode == nullptr) return {MessageKind::tma_box, {{Quantity::swizzle}}};
    if (auto broken = check_tensor(spec, *mode, tile); !broken.empty())
        return {MessageKind::tma_box, std::move(broken)};

    TilePlan plan = split_tile(tile, MessageKind::tma_box,
                               {{std::min<std::int64_t>(tile.width, spec.box_elements), spec.box_elements, 1},
                                [&](const BlockShape& box) { return check_box(spec, *mode, tile, box); }});
    if (tile.op == TileOp::prefetch) return plan;
    for (const Message& box : plan.messages) {
        // A row narrower than the swizzle's span still takes all of it.
        const std::int64_t row_bytes =
            std::max<std::int64_t>(box.shape.width * tile.element_bytes, mode->span_bytes);
        const std::int64_t start =
            (plan.shared_bytes + spec.shared_alignment - 1) / spec.shared_alignment * spec.shared_alignment;
        plan.shared_bytes = start + row_bytes * box.shape.height * tile.planes();
    }
    return plan;
}

}  // namespace stripesim::gpu
