#pragma once

#include <vector>

#include "models/dram/address_map.hpp"
#include "models/dram/channel.hpp"
#include "models/dram/dram_spec.hpp"
#include "models/memory/sparse_memory.hpp"

namespace stripesim {

/// The memory behind one set of endpoints: one of tt-metal's banks on Blackhole, and two on Wormhole.
class DramGroup {
public:
    /// The channels of a chip's `groups` refresh in turn, which is why a group needs to know its `index`.
    DramGroup(const DramSpec& spec, double cycles_per_ns, int index, int groups);

    SparseMemory& memory() { return memory_; }
    const std::vector<Channel>& channels() const { return channels_; }

    /// How many of `bytes` from this address one access can carry.
    std::uint32_t access_length(std::uint64_t address, std::uint32_t bytes) const;
    /// The cycle at which the access has crossed its channel's pins.
    double serve(double arrival, std::uint64_t address, std::uint32_t bytes, bool write);
    /// From `now` on, the channels are as they were from cycle 0.
    void forget_timing(double now);

private:
    std::uint32_t access_bytes_;
    AddressMap map_;
    std::vector<Channel> channels_;
    std::vector<Channel> unused_channels_;
    SparseMemory memory_;
};

}  // namespace stripesim
