#include "sim/device/launch/kernel_area.hpp"

#include <algorithm>

namespace stripesim {

void KernelArea::writing(NocCoord tile, std::uint64_t address, std::size_t size, std::uint32_t first) {
    if (address < first || address >= end) return;
    if (tiles_[tile].is_spent) clear(tile);
    tiles_[tile].ranges.push_back(
        {static_cast<std::uint32_t>(address), static_cast<std::uint32_t>(std::min(size, end - address))});
}

void KernelArea::clear(NocCoord tile) {
    for (const AddressRange range : tiles_[tile].ranges)
        host_.write(tile, range.address, std::vector<std::uint8_t>(range.size));
    tiles_.erase(tile);
}

}  // namespace stripesim
