#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace stripesim::gpu {

/// What a vendor's rule is about.
enum class Quantity {
    surface_base,
    surface_width,
    surface_height,
    surface_pitch,
    element_size,
    x,
    y,
    tile_width,
    tile_height,
    block_width,
    block_height,
    block_count,
    message_width,
    message_size,
    rank,
    outer_size,
    outer_stride,
    shared_base,
    /// Has no figures: the tile's swizzle is none of the hardware's.
    swizzle,
};

enum class Relation { at_least, at_most, multiple_of, one_of };

struct BrokenRule {
    Quantity quantity = Quantity::surface_base;
    std::int64_t found = 0;
    Relation relation = Relation::one_of;
    /// One figure, unless the relation is `one_of`.
    std::vector<std::int64_t> limits = {};
};

/// Keeps the rules that do not hold.
struct RuleCheck {
    void at_least(Quantity quantity, std::int64_t found, std::int64_t limit) {
        if (found < limit) broken.push_back({quantity, found, Relation::at_least, {limit}});
    }
    void at_most(Quantity quantity, std::int64_t found, std::int64_t limit) {
        if (found > limit) broken.push_back({quantity, found, Relation::at_most, {limit}});
    }
    void multiple_of(Quantity quantity, std::int64_t found, std::int64_t unit) {
        if (found % unit != 0) broken.push_back({quantity, found, Relation::multiple_of, {unit}});
    }
    void one_of(Quantity quantity, std::int64_t found, const std::vector<std::int64_t>& allowed) {
        if (std::ranges::count(allowed, found) == 0)
            broken.push_back({quantity, found, Relation::one_of, allowed});
    }

    std::vector<BrokenRule> broken;
};

}  // namespace stripesim::gpu
