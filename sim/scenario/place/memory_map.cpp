#include "sim/scenario/place/memory_map.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stripesim {

MemoryRegion region_of(const Buffer& buffer) {
    return {buffer.address, bytes_per_bank(buffer), fmt::format("buffer '{}'", buffer.name)};
}

std::string memory_map(std::vector<MemoryRegion> regions) {
    std::stable_sort(regions.begin(), regions.end(),
                     [](const auto& a, const auto& b) { return a.start < b.start; });
    std::string text;
    for (const auto& [start, bytes, name] : regions) {
        text += fmt::format("\n  {:#08x} to {:#08x} {:>10} bytes  {}", start, start + bytes, bytes, name);
    }
    return text;
}

}  // namespace stripesim
