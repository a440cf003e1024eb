#pragma once

#include <algorithm>
#include <cstdint>

namespace stripesim {

/// Some bytes of a tile's 32-bit address space.
struct AddressRange {
    std::uint32_t address = 0;
    std::uint32_t size = 0;

    bool operator==(const AddressRange&) const = default;

    bool holds(std::uint32_t byte) const { return byte - address < size; }
    bool overlaps(AddressRange other) const {
        return (holds(other.address) || other.holds(address)) && size != 0 && other.size != 0;
    }

    /// Grows until it holds `other` too.
    void cover(AddressRange other) {
        const std::uint32_t first = size == 0 ? other.address : std::min(address, other.address);
        size = std::max(address + size, other.address + other.size) - first;
        address = first;
    }
};

}  // namespace stripesim
