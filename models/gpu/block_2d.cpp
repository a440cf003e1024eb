#include "models/gpu/block_2d.hpp"

#include <algorithm>
#include <bit>

#include "models/gpu/split.hpp"

namespace stripesim::gpu {
namespace {

std::int64_t granule_elements(const Block2dSpec& spec, const Tile& tile) {
    return std::max<std::int64_t>(1, spec.granule / tile.element_bytes);
}

std::int64_t packed_rows(const Block2dSpec& spec, const Tile& tile) {
    if (tile.arrangement != Arrangement::vnni) return 1;
    return std::max<std::int64_t>(1, spec.vnni_height_bytes / tile.element_bytes);
}

bool is_8_byte_transpose(const Tile& tile) {
    return tile.arrangement == Arrangement::transposed && tile.element_bytes == 8;
}

struct MessageLimits {
    std::int64_t width_bytes = 0;
    std::int64_t rows = 0;
    std::int64_t blocks = 0;
    std::int64_t bytes = 0;
};

MessageLimits limits_of(const Block2dSpec& spec, const Tile& tile) {
    if (tile.op == TileOp::store) return {spec.store_width, spec.store_rows, 1, spec.store_bytes};
    if (tile.arrangement == Arrangement::transposed) {
        return {spec.transposed_width, spec.transposed_rows, 1, spec.load_bytes};
    }
    const std::int64_t blocks =
        spec.blocks_by_element_bytes == 0
            ? spec.blocks
            : std::clamp<std::int64_t>(spec.blocks_by_element_bytes / tile.element_bytes, 1, spec.blocks);
    return {tile.op == TileOp::prefetch ? spec.prefetch_width : spec.load_width, spec.load_rows, blocks,
            spec.load_bytes};
}

std::vector<std::int64_t> block_counts(const Block2dSpec& spec, const Tile& tile) {
    if (tile.arrangement == Arrangement::vnni) return spec.vnni_blocks;
    std::vector<std::int64_t> counts;
    for (std::int64_t count = 1; count <= limits_of(spec, tile).blocks; count *= 2) counts.push_back(count);
    return counts;
}

/// The rules that no split can mend.
std::vector<BrokenRule> check_surface(const XeSpec& xe, const Tile& tile) {
    const Block2dSpec& spec = xe.block_2d;
    const Surface& surface = tile.surface;
    RuleCheck check;
    check.multiple_of(Quantity::surface_base, surface.base, spec.base_alignment);
    check.multiple_of(Quantity::surface_pitch, surface.pitch, xe.alignment);
    check.at_least(Quantity::surface_pitch, surface.pitch, surface.width);
    check.at_most(Quantity::surface_pitch, surface.pitch, spec.most_surface_side);
    check.at_least(Quantity::surface_width, surface.width, spec.least_surface_width);
    check.at_most(Quantity::surface_width, surface.width, spec.most_surface_side);
    check.multiple_of(Quantity::surface_width, surface.width,
                      granule_elements(spec, tile) * tile.element_bytes);
    check.at_most(Quantity::surface_height, surface.height, spec.most_surface_side);
    check.multiple_of(Quantity::x, tile.x, granule_elements(spec, tile));
    check.multiple_of(Quantity::tile_width, tile.width, granule_elements(spec, tile));
    check.at_least(Quantity::tile_height, tile.height, packed_rows(spec, tile));
    if (tile.arrangement != Arrangement::plain) {
        check.one_of(
            Quantity::element_size, tile.element_bytes,
            tile.arrangement == Arrangement::vnni ? spec.vnni_element_bytes : spec.transposed_element_bytes);
    }
    if (is_8_byte_transpose(tile)) {
        check.at_least(Quantity::x, tile.x, 0);
        check.multiple_of(Quantity::tile_height, tile.height, spec.transposed_8_byte_rows);
    }
    return check.broken;
}

/// Each block starts in a register of its own.
std::int64_t register_bytes_of(const XeSpec& xe, const Tile& tile, const BlockShape& shape) {
    const auto padded = [](std::int64_t length) {
        return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(length)));
    };
    const std::int64_t pack = packed_rows(xe.block_2d, tile);
    const std::int64_t elements = tile.arrangement == Arrangement::transposed
                                      ? shape.width * padded(shape.height)
                                      : padded(shape.width) * ((shape.height + pack - 1) / pack * pack);
    const std::int64_t registers =
        (elements * tile.element_bytes + xe.register_bytes - 1) / xe.register_bytes;
    return registers * xe.register_bytes * shape.count;
}

}  // namespace

std::vector<BrokenRule> check_block(const Block2dSpec& spec, const Tile& tile, const BlockShape& shape) {
    const MessageLimits limits = limits_of(spec, tile);
    const std::int64_t width_bytes = shape.columns() * tile.element_bytes;
    RuleCheck check;
    check.multiple_of(Quantity::block_width, shape.width, granule_elements(spec, tile));
    check.at_most(Quantity::message_width, width_bytes, limits.width_bytes);
    check.at_most(Quantity::block_height, shape.height, limits.rows);
    check.one_of(Quantity::block_count, shape.count, block_counts(spec, tile));
    if (check.broken.empty()) check.at_most(Quantity::message_size, width_bytes * shape.height, limits.bytes);
    if (tile.arrangement == Arrangement::vnni) {
        check.at_most(Quantity::block_width, shape.width, spec.vnni_elements);
        check.at_least(Quantity::block_height, shape.height, packed_rows(spec, tile));
    }
    if (is_8_byte_transpose(tile)) {
        check.one_of(Quantity::block_width, shape.width, spec.transposed_8_byte_elements);
        check.one_of(Quantity::block_height, shape.height, {spec.transposed_8_byte_rows});
    }
    return check.broken;
}

TilePlan plan_blocks_2d(const XeSpec& xe, const Tile& tile) {
    const Block2dSpec& spec = xe.block_2d;
    if (auto broken = check_surface(xe, tile); !broken.empty())
        return {MessageKind::block_2d, std::move(broken)};

    const MessageLimits limits = limits_of(spec, tile);
    TilePlan plan = split_tile(tile, MessageKind::block_2d,
                               {{limits.width_bytes / tile.element_bytes, limits.rows, limits.blocks},
                                [&](const BlockShape& shape) { return check_block(spec, tile, shape); },
                                packed_rows(spec, tile)});
    if (tile.op == TileOp::prefetch) return plan;
    for (const Message& message : plan.messages) {
        plan.register_bytes += register_bytes_of(xe, tile, message.shape);
        plan.shared_bytes += message.shape.columns() * message.shape.height * tile.element_bytes;
    }
    return plan;
}

}  // namespace stripesim::gpu
