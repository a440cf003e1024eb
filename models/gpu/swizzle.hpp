#pragma once

#include <cstdint>

namespace stripesim::gpu {

/// CuTe's Swizzle<B,M,S>: XORs one field of `bits` bits into another, `shift` bits away, and leaves the low
/// `base` bits alone. It is its own inverse, and permutes each aligned block of 2^(B+M+|S|) offsets.
struct Swizzle {
    int bits = 0;
    int base = 4;
    int shift = 3;

    bool operator==(const Swizzle&) const = default;

    /// Whether the two fields keep apart, and lie inside an address.
    bool valid() const;

    std::uint64_t operator()(std::uint64_t offset) const {
        const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
        return shift >= 0 ? offset ^ (((offset >> (base + shift)) & mask) << base)
                          : offset ^ (((offset >> base) & mask) << (base - shift));
    }
};

}  // namespace stripesim::gpu
