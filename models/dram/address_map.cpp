#include "models/dram/address_map.hpp"

#include <algorithm>

namespace stripesim {

AddressMap::AddressMap(std::uint64_t block_bytes, const std::vector<int>& pattern, std::uint64_t row_bytes,
                       int banks)
    : block_bytes_(block_bytes),
      row_bytes_(row_bytes),
      banks_(static_cast<std::uint64_t>(banks)),
      blocks_per_pattern_(static_cast<std::size_t>(std::ranges::max(pattern) + 1)) {
    for (const int channel : pattern) {
        pattern_.push_back({channel, blocks_per_pattern_[static_cast<std::size_t>(channel)]++});
    }
}

DramLocation AddressMap::locate(std::uint64_t address) const {
    const std::uint64_t block = address / block_bytes_;
    const auto [channel, rank] = pattern_[block % pattern_.size()];
    const std::uint64_t block_in_channel =
        block / pattern_.size() * blocks_per_pattern_[static_cast<std::size_t>(channel)] + rank;
    const std::uint64_t row = (block_in_channel * block_bytes_ + address % block_bytes_) / row_bytes_;
    return {channel, static_cast<int>(row % banks_), row / banks_};
}

}  // namespace stripesim
