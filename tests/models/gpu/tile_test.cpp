#include <rapidcheck.h>

#include <random>
#include <set>

#include "models/gpu/device.hpp"
#include "sim/gpu/gpu_chip.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/property.hpp"

namespace stripesim::gpu {
namespace {

Tile tile_of(std::int64_t element_bytes, std::int64_t width, std::int64_t height, TileOp op = TileOp::load,
             Arrangement arrangement = Arrangement::plain) {
    return {op, arrangement, element_bytes, width, height, {0, 4096, 4096, 4096}};
}

TileCounts moved(const GpuSpec& spec, const Tile& tile) {
    return run_workload(spec, {{}, {tile}}).tiles.at(0);
}

std::size_t message_count(const GpuSpec& spec, const Tile& tile) {
    return moved(spec, tile).plan.messages.size();
}

std::vector<Quantity> broken_by(const GpuSpec& spec, const Tile& tile) {
    std::vector<Quantity> quantities;
    for (const BrokenRule& rule : moved(spec, tile).plan.broken) quantities.push_back(rule.quantity);
    return quantities;
}

bool covers_exactly(const Tile& tile, const TilePlan& plan) {
    std::vector<int> touches(static_cast<std::size_t>(tile.width * tile.height * tile.element_bytes));
    const std::int64_t row_bytes = tile.width * tile.element_bytes;
    for (const Message& message : plan.messages) {
        for (const ByteRun& run : footprint(tile, plan.kind, message)) {
            for (std::uint64_t byte = 0; byte < run.bytes; ++byte) {
                const std::int64_t offset = static_cast<std::int64_t>(run.address + byte) - tile.surface.base;
                const std::int64_t row = offset / tile.surface.pitch - tile.y;
                const std::int64_t column = offset % tile.surface.pitch - tile.x * tile.element_bytes;
                if (row < 0 || row >= tile.height || column < 0 || column >= row_bytes) return false;
                ++touches[static_cast<std::size_t>(row * row_bytes + column)];
            }
        }
    }
    return std::ranges::count(touches, 1) == std::ssize(touches);
}

/// The table in XeTLA's comments and ESIMD's numbers of blocks, written out apart from the presets.
bool xetla_allows(const Tile& tile, const BlockShape& shape) {
    const auto [w, h, n] = shape;
    const std::int64_t size = tile.element_bytes;
    if (w * size % 4 != 0 || w * n * size > 64 || h > 32 || n > 4 || n == 3 || n * size > 8) return false;
    if (tile.op == TileOp::store) return n == 1 && h <= 8;
    if (tile.arrangement == Arrangement::vnni) return size <= 2 && w <= 16 && h * size >= 4;
    if (tile.arrangement == Arrangement::plain) return true;
    return n == 1 && (size == 4 ? w <= 8 : size == 8 && h == 8 && (w == 1 || w == 2 || w == 4));
}

/// Every row of the tile needs this many messages, and no message spans more than the tallest's rows.
std::int64_t fewest_possible(const Tile& tile) {
    const bool eight_rows =
        tile.op == TileOp::store || (tile.arrangement == Arrangement::transposed && tile.element_bytes == 8);
    const std::int64_t tallest = eight_rows ? 8 : 32;
    std::set<std::int64_t> reached{0};
    std::int64_t across = 0;
    for (; !reached.contains(tile.width); ++across) {
        std::set<std::int64_t> next;
        for (std::int64_t n = 1; n <= 4; ++n) {
            for (std::int64_t w = 1; w <= 64; ++w) {
                if (!xetla_allows(tile, {w, tallest, n})) continue;
                for (const std::int64_t columns : reached) next.insert(columns + w * n);
            }
        }
        reached = next;
    }
    return across * ((tile.height + tallest - 1) / tallest);
}

Tile random_tile(std::mt19937& random) {
    const auto pick = [&](std::int64_t least, std::int64_t most) {
        return least + static_cast<std::int64_t>(random()) % (most - least + 1);
    };
    Tile tile = tile_of(std::int64_t{1} << pick(0, 3), 1, pick(4, 70), static_cast<TileOp>(pick(0, 2)));
    if (tile.op == TileOp::load && pick(0, 2) > 0)
        tile.arrangement = tile.element_bytes <= 2 ? Arrangement::vnni : Arrangement::transposed;
    if (tile.arrangement == Arrangement::transposed && tile.element_bytes == 8) tile.height = 8 * pick(1, 6);
    const std::int64_t granule = std::max<std::int64_t>(1, 4 / tile.element_bytes);
    tile.width = granule * pick(1, 40);
    tile.x = granule * pick(0, 20);
    tile.y = pick(0, 20);
    return tile;
}

}  // namespace

TEST_CASE("aligned tiles take the messages that the block limits give", "[gpu]") {
    const GpuSpec hpc = load_gpu_chip("intel-xe-hpc").spec;
    CHECK(message_count(hpc, tile_of(2, 64, 64)) == 4);
    CHECK(message_count(hpc, tile_of(4, 32, 32)) == 2);
    CHECK(broken_by(hpc, tile_of(2, 64, 64, TileOp::load, Arrangement::transposed)) ==
          std::vector{Quantity::element_size});
    CHECK(message_count(hpc, tile_of(4, 32, 32, TileOp::load, Arrangement::transposed)) == 4);
    CHECK(message_count(hpc, tile_of(2, 64, 64, TileOp::store)) == 16);
    CHECK(message_count(hpc, tile_of(4, 32, 32, TileOp::store)) == 8);
    CHECK(message_count(hpc, tile_of(2, 64, 64, TileOp::load, Arrangement::vnni)) == 4);
}

TEST_CASE("a 2D split is an exact cover by legal messages, and no cover has fewer", "[gpu]") {
    const GpuSpec hpc = load_gpu_chip("intel-xe-hpc").spec;
    test::check_property(150, [&](unsigned seed) {
        std::mt19937 random(seed);
        const Tile tile = random_tile(random);
        const TilePlan plan = moved(hpc, tile).plan;
        RC_ASSERT(covers_exactly(tile, plan));
        RC_ASSERT(std::ranges::all_of(
            plan.messages, [&](const Message& message) { return xetla_allows(tile, message.shape); }));
        RC_ASSERT(std::ssize(plan.messages) == fewest_possible(tile));
    });
}

TEST_CASE("a load has the numbers of blocks that ESIMD allows for its elements", "[gpu]") {
    const GpuSpec hpc = load_gpu_chip("intel-xe-hpc").spec;
    const TileOp op = GENERATE(TileOp::load, TileOp::prefetch);
    const auto legal_counts = [&](std::int64_t element_bytes) {
        std::vector<std::int64_t> counts;
        for (std::int64_t count = 1; count <= 8; ++count) {
            Tile tile = tile_of(element_bytes, 8 / element_bytes * count, 8, op);
            tile.block = {8 / element_bytes, 8, count};
            if (broken_by(hpc, tile).empty()) counts.push_back(count);
        }
        return counts;
    };
    CHECK(legal_counts(1) == std::vector<std::int64_t>{1, 2, 4});
    CHECK(legal_counts(2) == std::vector<std::int64_t>{1, 2, 4});
    CHECK(legal_counts(4) == std::vector<std::int64_t>{1, 2});
    CHECK(legal_counts(8) == std::vector<std::int64_t>{1});
}

TEST_CASE("a cap on a message's bytes is met by whichever shape takes fewer messages", "[gpu]") {
    GpuSpec spec = load_gpu_chip("intel-xe-hpc").spec;
    XeSpec xe = spec.xe.value_or(XeSpec{});
    xe.block_2d.load_bytes = 512;
    spec.xe = xe;
    CHECK(message_count(spec, tile_of(4, 4, 32)) == 1);
    CHECK(message_count(spec, tile_of(4, 16, 32)) == 4);
}

TEST_CASE("without 2D hardware, each row goes in vectors of at most 256 bytes", "[gpu]") {
    const GpuSpec hpg = load_gpu_chip("intel-xe-hpg").spec;
    test::check_property(60, [&](unsigned seed) {
        std::mt19937 random(seed);
        Tile tile = random_tile(random);
        const std::int64_t row_bytes = tile.width * tile.element_bytes;
        const bool gapless = random() % 2 == 0;
        if (gapless) {
            tile.x = 0;
            tile.surface.pitch = tile.surface.width = row_bytes;
        }
        const TilePlan plan = moved(hpg, tile).plan;
        RC_ASSERT(covers_exactly(tile, plan));
        RC_ASSERT(std::ranges::all_of(plan.messages, [&](const Message& message) {
            return message.shape.width * tile.element_bytes <= 256;
        }));
        RC_ASSERT(std::ssize(plan.messages) ==
                  (gapless ? (row_bytes * tile.height + 255) / 256 : (row_bytes + 255) / 256 * tile.height));
    });
}

TEST_CASE("an 8-byte transpose is refused where the constants alone would allow it", "[gpu]") {
    const GpuSpec hpc = load_gpu_chip("intel-xe-hpc").spec;
    Tile tile = tile_of(8, 3, 32, TileOp::load, Arrangement::transposed);
    CHECK(message_count(hpc, tile) == 8);
    tile.block = {3, 32};
    CHECK(broken_by(hpc, tile) == std::vector{Quantity::block_width, Quantity::block_height});
    CHECK(broken_by(hpc, tile_of(8, 4, 12, TileOp::load, Arrangement::transposed)) ==
          std::vector{Quantity::tile_height});
}

TEST_CASE("a tile wastes the rest of each cache line that it touches", "[gpu]") {
    const GpuSpec hpc = load_gpu_chip("intel-xe-hpc").spec;
    Tile tile = tile_of(2, 64, 8);
    CHECK(moved(hpc, tile).wasted_bytes == 0);
    tile.x = 2;
    const TileCounts shifted = moved(hpc, tile);
    CHECK(shifted.cache_lines == 3UL * 8);
    CHECK(shifted.line_accesses == 4UL * 8);
    CHECK(shifted.wasted_bytes == 64UL * 8);
}

TEST_CASE("what hangs over a surface's edge is not fetched", "[gpu]") {
    Tile tile = tile_of(4, 32, 8);
    tile.x = -4;
    tile.y = -2;
    tile.surface = {0, 1024, 80, 5};
    for (const char* preset : {"intel-xe-hpc", "intel-xe-lpg", "nvidia-h100"})
        CHECK(moved(load_gpu_chip(preset).spec, tile).bytes == 80UL * 5);
}

TEST_CASE("registers hold a block padded to a power of two, and to whole registers", "[gpu]") {
    const GpuSpec hpc = load_gpu_chip("intel-xe-hpc").spec;
    const auto registers = [&](const Tile& tile) { return moved(hpc, tile).plan.register_bytes; };
    CHECK(registers(tile_of(2, 24, 5)) == 2L * 32 * 5);
    CHECK(registers(tile_of(4, 6, 5, TileOp::load, Arrangement::transposed)) == 4L * 6 * 8);
    CHECK(registers(tile_of(1, 16, 5, TileOp::load, Arrangement::vnni)) == 16L * 8);
    CHECK(registers(tile_of(2, 24, 5, TileOp::prefetch)) == 0);
    Tile two_small_blocks = tile_of(4, 4, 1);
    two_small_blocks.block = {2, 1, 2};
    CHECK(registers(two_small_blocks) == 2L * 64);
}

TEST_CASE("TMA boxes cover a tile, each within its swizzle's span and 256 elements", "[gpu]") {
    const GpuSpec h100 = load_gpu_chip("nvidia-h100").spec;
    test::check_property(20, [&](unsigned seed) {
        std::mt19937 random(seed);
        Tile tile = tile_of(2, 8 * static_cast<std::int64_t>(1 + random() % 40),
                            static_cast<std::int64_t>(1 + random() % 300));
        tile.swizzle.bits = static_cast<int>(random() % 4);
        const std::int64_t widest = tile.swizzle.bits == 0 ? 256 : 8 << tile.swizzle.bits;
        const TilePlan plan = moved(h100, tile).plan;
        RC_ASSERT(covers_exactly(tile, plan));
        RC_ASSERT(std::ranges::all_of(plan.messages, [&](const Message& box) {
            return box.shape.width <= widest && box.shape.width % 8 == 0 && box.shape.height <= 256;
        }));
        RC_ASSERT(std::ssize(plan.messages) ==
                  (tile.width + widest - 1) / widest * ((tile.height + 255) / 256));
    });
}

TEST_CASE("a box that breaks a TMA rule is refused by that rule", "[gpu]") {
    const GpuSpec h100 = load_gpu_chip("nvidia-h100").spec;
    const auto refused = [&](Quantity quantity, const std::function<void(Tile&)>& change) {
        Tile tile = tile_of(2, 64, 8);
        tile.swizzle = {2, 4, 3};
        change(tile);
        return broken_by(h100, tile) == std::vector{quantity};
    };
    CHECK(refused(Quantity::message_width, [](Tile& tile) { tile.block = {64, 8}; }));
    CHECK(refused(Quantity::block_height, [](Tile& tile) { tile.block = {32, 257}; }));
    CHECK(refused(Quantity::tile_height, [](Tile& tile) { tile.block = {32, 3}; }));
    CHECK(refused(Quantity::tile_width, [](Tile& tile) { tile.width = 12; }));
    CHECK(refused(Quantity::x, [](Tile& tile) { tile.x = 4; }));
    CHECK(refused(Quantity::x, [](Tile& tile) {
        tile.op = TileOp::store;
        tile.x = -8;
    }));
    CHECK(refused(Quantity::y, [](Tile& tile) {
        tile.op = TileOp::store;
        tile.y = -1;
    }));
    CHECK(refused(Quantity::surface_base, [](Tile& tile) { tile.surface.base = 16; }));
    CHECK(refused(Quantity::surface_pitch, [](Tile& tile) { tile.surface.pitch = 4104; }));
    CHECK(refused(Quantity::surface_pitch, [](Tile& tile) { tile.surface.pitch = std::int64_t{1} << 40; }));
    CHECK(refused(Quantity::shared_base, [](Tile& tile) { tile.shared_base = 64; }));
    CHECK(refused(Quantity::rank, [](Tile& tile) { tile.outer.assign(4, {1, 16}); }));
    CHECK(refused(Quantity::outer_stride, [](Tile& tile) { tile.outer = {{2, 24}}; }));
    CHECK(refused(Quantity::swizzle, [](Tile& tile) { tile.swizzle = {3, 4, 4}; }));
}

TEST_CASE("a box narrower than its swizzle takes the whole span, in each plane", "[gpu]") {
    Tile tile = tile_of(2, 16, 8);
    tile.swizzle = {3, 4, 3};
    tile.outer = {{3, 65536}};
    const TileCounts counts = moved(load_gpu_chip("nvidia-h100").spec, tile);
    CHECK(counts.plan.shared_bytes == 128L * 8 * 3);
    CHECK(counts.bytes == 32UL * 8 * 3);
}

}  // namespace stripesim::gpu
