#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "models/dram/address_map.hpp"

namespace stripesim::gpu {

/// Where each address of global memory lies.
struct ChannelMap {
    int channels = 1;
    /// Of each channel.
    int banks = 1;
    std::function<DramLocation(std::uint64_t address)> locate;
};

/// A channel's or a bank's number, from an address.
using AddressField = std::function<int(std::uint64_t address)>;

/// Blocks go to channels by a repeating pattern, as on a Tenstorrent chip.
ChannelMap pattern_map(std::uint64_t block_bytes, const std::vector<int>& pattern, std::uint64_t row_bytes,
                       int banks);

/// A bank's row changes once every bank of every channel has had `row_bytes`.
ChannelMap field_map(int channels, AddressField channel, int banks, AddressField bank,
                     std::uint64_t row_bytes);

/// Bit i of the field is the XOR of the address bits that are set in `masks[i]`.
AddressField xor_field(std::vector<std::uint64_t> masks);

/// False if one mask is the XOR of others, so that some values of their field never come up.
bool independent(std::vector<std::uint64_t> masks);

}  // namespace stripesim::gpu
