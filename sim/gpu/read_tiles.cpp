#include <fmt/core.h>

#include "sim/gpu/read_values.hpp"
#include "sim/gpu/read_workload.hpp"
#include "sim/gpu/wording.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr std::int64_t most_tile_elements = 1 << 22;
constexpr std::int64_t longest_tile_side = 1 << 16;
/// Past every vendor's limit, so that their rules speak first, and low enough that no address overflows.
constexpr std::int64_t longest_stride = std::int64_t{1} << 41;
constexpr std::int64_t farthest_tile = 1 << 21;

void refuse_if_set(const Field& table, const Names& keys, const std::string& why) {
    for (const std::string& key : keys) {
        const auto field = table.find(key);
        const bool* flag = field ? field->value().as<bool>() : nullptr;
        if (field && (flag == nullptr || *flag)) field->fail(why);
    }
}

/// A transposed or VNNI load is asked for by its flag, or as the `op` itself.
void read_operation(const Field& table, gpu::Tile& tile) {
    Names names = gpu_tile_op_names;
    names.insert(names.end(), {"transpose", "vnni"});
    const std::size_t op = table.choice_at("op", names);
    if (op < gpu_tile_op_names.size()) tile.op = static_cast<gpu::TileOp>(op);
    if (tile.op != gpu::TileOp::load)
        refuse_if_set(table, {"transpose", "vnni"}, "only a load can be transposed or packed");
    const bool transposed = names[op] == "transpose" || table.flag("transpose");
    const bool packed = names[op] == "vnni" || table.flag("vnni");
    if (transposed && packed) table.fail("a load is transposed or packed for VNNI, not both");
    if (transposed || packed)
        tile.arrangement = packed ? gpu::Arrangement::vnni : gpu::Arrangement::transposed;
}

/// Unless it is given, a surface is as wide as its pitch, and reaches to the end of the tile.
gpu::Surface read_surface(const Field& table, const gpu::Tile& tile) {
    const std::int64_t reach = std::max<std::int64_t>(1, tile.x + tile.width) * tile.element_bytes;
    gpu::Surface surface;
    surface.base = table.integer_or<std::int64_t>("base", 0, 0, highest_gpu_address);
    surface.pitch = table.integer_or<std::int64_t>("pitch", reach, 1, longest_stride);
    const std::int64_t whole_words =
        surface.pitch - surface.pitch % std::max<std::int64_t>(4, tile.element_bytes);
    surface.width =
        table.integer_or<std::int64_t>("surface_width", std::max(reach, whole_words), 1, longest_stride);
    surface.height = table.integer_or<std::int64_t>(
        "surface_height", std::max<std::int64_t>(1, tile.y + tile.height), 1, longest_stride);
    return surface;
}

gpu::BlockShape read_block(const Field& field) {
    const auto sides = field.is_list() ? field.items() : std::vector<Field>{};
    if (sides.size() != 2 && sides.size() != 3)
        field.expected("[width, height] or [width, height, blocks side by side]");
    const auto side = [&](std::size_t i) {
        return i < sides.size() ? sides[i].integer<std::int64_t>(1, longest_tile_side) : 1;
    };
    return {side(0), side(1), side(2)};
}

void read_tma_keys(const Field& table, const GpuChip& chip, gpu::Tile& tile) {
    if (tile.arrangement != gpu::Arrangement::plain) {
        table.fail("only Intel's block loads transpose or pack; a TMA box is moved as it lies");
    }
    if (table.has("swizzle")) tile.swizzle = read_swizzle(table.at("swizzle"), chip.spec.tma);
    tile.shared_base = table.integer_or<std::int64_t>("shared_base", 0, 0, highest_gpu_address);
    for (const Field& dimension : table.items_at("outer")) {
        const auto pair = dimension.items(2, "[size, stride in bytes]");
        tile.outer.push_back({pair[0].integer<std::int64_t>(1, longest_tile_side),
                              pair[1].integer<std::int64_t>(1, longest_stride)});
        if (tile.planes() > most_tile_elements) break;
    }
}

gpu::Tile read_tile(const Field& table, const GpuChip& chip) {
    if (!gpu::message_kind(chip.spec)) {
        table.fail(chip.name +
                   " has no block messages or TMA. Write the accesses as [[streams]], or choose an Intel or "
                   "NVIDIA preset");
    }
    table.allow_keys({"name", "op", "transpose", "vnni", "element_bytes", "width", "height", "pitch", "base",
                      "x", "y", "surface_width", "surface_height", "block", "swizzle", "shared_base",
                      "outer"});
    gpu::Tile tile;
    read_operation(table, tile);
    tile.element_bytes = read_power_of_two(table.at("element_bytes"), 1, 8);
    tile.width = table.at("width").integer<std::int64_t>(1, longest_tile_side);
    tile.height = table.at("height").integer<std::int64_t>(1, longest_tile_side);
    tile.x = table.integer_or<std::int64_t>("x", 0, -farthest_tile, farthest_tile);
    tile.y = table.integer_or<std::int64_t>("y", 0, -farthest_tile, farthest_tile);
    tile.surface = read_surface(table, tile);
    if (table.has("block")) tile.block = read_block(table.at("block"));
    if (chip.spec.tma) {
        read_tma_keys(table, chip, tile);
    } else {
        refuse_if_set(table, {"swizzle", "shared_base", "outer"}, "only NVIDIA's TMA boxes have this");
    }
    return tile;
}

}  // namespace

std::vector<gpu::Tile> read_tiles(const std::vector<Field>& tables, const GpuChip& chip) {
    std::vector<gpu::Tile> tiles;
    std::int64_t elements = 0;
    for (const Field& table : tables) {
        const gpu::Tile& tile = tiles.emplace_back(read_tile(table, chip));
        elements += tile.width * tile.height * std::min(tile.planes(), most_tile_elements + 1);
        if (elements > most_tile_elements) {
            table.fail(fmt::format("the tiles come to more than the limit of {} elements",
                                   with_commas(most_tile_elements)));
        }
    }
    return tiles;
}

}  // namespace stripesim
