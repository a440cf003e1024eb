#pragma once

#include "models/dram/channel.hpp"
#include "models/gpu/gpu_spec.hpp"

namespace stripesim::gpu {

struct ChannelLoad {
    std::uint64_t requests = 0;
    /// With the waits for a bank to open a row.
    double busy_cycles = 0;
    /// Without them.
    double transfer_cycles = 0;
    std::vector<std::uint64_t> bank_requests;
};

/// A GPU's channels, behind its map.
class GlobalMemory {
public:
    explicit GlobalMemory(const GpuSpec& spec);

    /// The cycle at which the answer is back. Requests must come in the order of their arrival.
    double serve(double arrival, std::uint64_t address, bool write);

    const std::vector<ChannelLoad>& loads() const { return loads_; }

private:
    const GpuSpec& spec_;
    ChannelTiming timing_;
    std::vector<Channel> channels_;
    std::vector<ChannelLoad> loads_;
};

}  // namespace stripesim::gpu
