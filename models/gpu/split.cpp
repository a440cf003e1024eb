#include "models/gpu/split.hpp"

#include <limits>
#include <map>

namespace stripesim::gpu {
namespace {

using Lengths = std::vector<std::int64_t>;
/// For each number of columns that a message can have, the fewest blocks that give it.
using BlocksByColumns = std::map<std::int64_t, std::int64_t>;

/// The fewest of `parts`, which are sorted, that add up to `length`: the largest first, and all but the last
/// a multiple of `step`. None if there are no such.
Lengths fewest_parts(std::int64_t length, const Lengths& parts, std::int64_t step) {
    struct Best {
        int count = std::numeric_limits<int>::max() - 1;
        std::int64_t first = 0;
    };
    std::vector<Best> best(static_cast<std::size_t>(length) + 1);
    const auto of = [&](std::int64_t rest) -> Best& { return best[static_cast<std::size_t>(rest)]; };
    of(0).count = 0;
    for (std::int64_t rest = 1; rest <= length; ++rest) {
        for (const std::int64_t part : parts) {
            if (part > rest) break;
            if ((part == rest || part % step == 0) && of(rest - part).count < of(rest).count) {
                of(rest) = {of(rest - part).count + 1, part};
            }
        }
    }
    Lengths chosen;
    for (; of(length).first > 0; length -= chosen.back()) chosen.push_back(of(length).first);
    return chosen;
}

BlocksByColumns legal_columns(const ShapeChoice& choice, std::int64_t height) {
    BlocksByColumns legal;
    for (std::int64_t count = 1; count <= choice.largest.count; ++count) {
        for (std::int64_t width = 1; width * count <= choice.largest.width; ++width) {
            if (choice.rules({width, height, count}).empty()) legal.try_emplace(width * count, count);
        }
    }
    return legal;
}

/// Messages in a grid. No other cover has fewer, since every row of the tile crosses at least this many.
struct Grid {
    Lengths columns;
    Lengths rows;
    BlocksByColumns blocks;

    std::size_t size() const { return columns.size() * rows.size(); }
};

/// A cap on a message's bytes can make tall messages narrow, so each set of widths is tried at its tallest.
Grid smallest_grid(const Tile& tile, const ShapeChoice& choice) {
    std::map<BlocksByColumns, std::int64_t> tallest;
    Lengths heights;
    for (std::int64_t height = 1; height <= std::min(tile.height, choice.largest.height); ++height) {
        const BlocksByColumns legal = legal_columns(choice, height);
        if (legal.empty()) continue;
        heights.push_back(height);
        tallest[legal] = height;
    }
    Grid best;
    for (const auto& [legal, height] : tallest) {
        Lengths widths;
        for (const auto& [columns, count] : legal) widths.push_back(columns);
        const Lengths lower(heights.begin(), std::ranges::upper_bound(heights, height));
        Grid grid{fewest_parts(tile.width, widths, 1), fewest_parts(tile.height, lower, choice.row_step),
                  legal};
        if (grid.size() > 0 && (best.size() == 0 || grid.size() < best.size())) best = std::move(grid);
    }
    return best;
}

Grid uniform_grid(const Tile& tile, const BlockShape& block) {
    return {Lengths(static_cast<std::size_t>(tile.width / block.columns()), block.columns()),
            Lengths(static_cast<std::size_t>(tile.height / block.height), block.height),
            {{block.columns(), block.count}}};
}

}  // namespace

TilePlan split_tile(const Tile& tile, MessageKind kind, const ShapeChoice& choice) {
    if (tile.block) {
        RuleCheck check{choice.rules(*tile.block)};
        if (!check.broken.empty()) return {kind, check.broken};
        check.multiple_of(Quantity::tile_width, tile.width, tile.block->columns());
        check.multiple_of(Quantity::tile_height, tile.height, tile.block->height);
        if (!check.broken.empty()) return {kind, check.broken};
    }
    const Grid grid = tile.block ? uniform_grid(tile, *tile.block) : smallest_grid(tile, choice);
    if (grid.size() == 0) return {kind, choice.rules({tile.width, tile.height, 1})};

    TilePlan plan{kind};
    std::int64_t y = tile.y;
    for (const std::int64_t rows : grid.rows) {
        std::int64_t x = tile.x;
        for (const std::int64_t columns : grid.columns) {
            const std::int64_t count = grid.blocks.at(columns);
            plan.messages.push_back({x, y, {columns / count, rows, count}});
            x += columns;
        }
        y += rows;
    }
    return plan;
}

}  // namespace stripesim::gpu
