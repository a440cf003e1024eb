#pragma once

#include <cstdint>
#include <span>

namespace stripesim {

/// Which memory region a value points into, if it was worked out from a pointer to one. The hardware has no
/// such thing: it is carried along for observers. Origins add and subtract as their values do, so a pointer
/// keeps its own through `p + i` and through a compiler's `p + (q1 - q0)`. Other operations give zero.
using Origin = std::uint32_t;

/// The top byte counts pointers, so the sum or difference of two names no region.
constexpr Origin origin_of_region(std::uint32_t region) { return (1U << 24) + region; }
/// A number above any region's, if the origin has none.
constexpr std::uint32_t region_of_origin(Origin origin) { return origin - (1U << 24); }

/// The origins of the words of L1 from `address` on.
struct L1Origins {
    std::uint32_t address = 0;
    std::span<const Origin> words;

    Origin at(std::uint32_t word_address) const {
        const std::uint32_t index = (word_address - address) / 4;
        return index < words.size() ? words[index] : 0;
    }
};

}  // namespace stripesim
