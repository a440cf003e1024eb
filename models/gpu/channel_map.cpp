#include "models/gpu/channel_map.hpp"

#include <algorithm>
#include <bit>

namespace stripesim::gpu {

ChannelMap pattern_map(std::uint64_t block_bytes, const std::vector<int>& pattern, std::uint64_t row_bytes,
                       int banks) {
    const AddressMap map(block_bytes, pattern, row_bytes, banks);
    return {map.channels(), banks, [map](std::uint64_t address) { return map.locate(address); }};
}

ChannelMap field_map(int channels, AddressField channel, int banks, AddressField bank,
                     std::uint64_t row_bytes) {
    const std::uint64_t period = row_bytes * static_cast<std::uint64_t>(channels * banks);
    return {channels, banks,
            [channel = std::move(channel), bank = std::move(bank), period](std::uint64_t address) {
                return DramLocation{channel(address), bank(address), address / period};
            }};
}

AddressField xor_field(std::vector<std::uint64_t> masks) {
    return [masks = std::move(masks)](std::uint64_t address) {
        int field = 0;
        for (std::size_t bit = 0; bit < masks.size(); ++bit)
            field |= (std::popcount(address & masks[bit]) & 1) << bit;
        return field;
    };
}

bool independent(std::vector<std::uint64_t> masks) {
    while (!masks.empty()) {
        const std::uint64_t pivot = masks.back();
        if (pivot == 0) return false;
        masks.pop_back();
        for (std::uint64_t& mask : masks) mask = std::min(mask, mask ^ pivot);
    }
    return true;
}

}  // namespace stripesim::gpu
