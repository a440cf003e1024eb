#pragma once

#include <string>
#include <vector>

#include "sim/machine/buffer.hpp"

namespace stripesim {

struct MemoryRegion {
    std::uint64_t start = 0;
    std::uint64_t bytes = 0;
    std::string name;
};

MemoryRegion region_of(const Buffer& buffer);

/// An indented line for each region, by address, each with a line break in front.
std::string memory_map(std::vector<MemoryRegion> regions);

}  // namespace stripesim
