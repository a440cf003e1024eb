#pragma once

#include <cstdint>
#include <vector>

namespace stripesim {

struct DramSpec {
    std::uint32_t read_alignment = 0;
    std::uint32_t write_alignment = 0;
    double channel_gbps = 0;
    /// Successive blocks of a group go to the channels that this pattern lists, over and over.
    std::uint64_t channel_block_bytes = 0;
    std::vector<int> channel_pattern;
    int request_queue = 0;
    double request_cycles = 0;
    std::uint32_t read_ahead_bytes = 0;
    double read_latency_ns = 0;
    double write_latency_ns = 0;
};

}  // namespace stripesim
