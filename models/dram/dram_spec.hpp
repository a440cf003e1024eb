#pragma once

#include <cstdint>
#include <vector>

namespace stripesim {

struct DramSpec {
    std::uint32_t read_alignment = 0;
    std::uint32_t write_alignment = 0;

    /// Successive blocks of a group go to the channels that this pattern lists, over and over.
    std::uint64_t channel_block_bytes = 0;
    std::vector<int> channel_pattern;
    std::uint32_t row_bytes = 0;
    int channel_banks = 0;
    int bank_groups = 0;

    double channel_gbps = 0;
    std::uint32_t burst_bytes = 0;
    double bank_group_share = 0;
    double row_miss_ns = 0;
    double reorder_ns = 0;
    double turnaround_ns = 0;
    std::uint32_t batch_bytes = 0;
    std::uint32_t whole_write_bytes = 0;
    double partial_write_ns = 0;
    double refresh_interval_ns = 0;
    double refresh_ns = 0;
    /// Not a key of the presets: how far through its refresh interval the first channel starts, from 0 to 1.
    double refresh_phase = 0;

    int request_queue = 0;
    double request_cycles = 0;
    std::uint32_t access_bytes = 0;
    std::uint32_t read_ahead_bytes = 0;
    double read_gbps = 0;
    double read_latency_ns = 0;
    std::uint32_t write_buffer_bytes = 0;
    double write_gbps = 0;
    double write_latency_ns = 0;
    double early_ack_ns = 0;
    double interleaved_write_gbps = 0;
};

}  // namespace stripesim
