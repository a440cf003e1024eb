#include "models/dram/dram_group.hpp"

#include <algorithm>
#include <cmath>

namespace stripesim {
namespace {

ChannelTiming channel_timing(const DramSpec& spec, double cycles_per_ns) {
    return {.cycles_per_byte = cycles_per_ns / spec.channel_gbps,
            .burst_bytes = spec.burst_bytes,
            .banks = spec.channel_banks,
            .bank_groups = spec.bank_groups,
            .bank_group_share = spec.bank_group_share,
            .row_miss_cycles = spec.row_miss_ns * cycles_per_ns,
            .reorder_cycles = spec.reorder_ns * cycles_per_ns,
            .turnaround_cycles = spec.turnaround_ns * cycles_per_ns,
            .batch_bytes = spec.batch_bytes,
            .whole_write_bytes = spec.whole_write_bytes,
            .partial_write_cycles = spec.partial_write_ns * cycles_per_ns,
            .refresh_interval_cycles = spec.refresh_interval_ns * cycles_per_ns,
            .refresh_cycles = spec.refresh_ns * cycles_per_ns};
}

}  // namespace

DramGroup::DramGroup(const DramSpec& spec, double cycles_per_ns, int index, int groups)
    : access_bytes_(spec.access_bytes),
      map_(spec.channel_block_bytes, spec.channel_pattern, spec.row_bytes, spec.channel_banks) {
    for (int channel = 0; channel < map_.channels(); ++channel) {
        const double phase =
            static_cast<double>(index * map_.channels() + channel) / (groups * map_.channels());
        channels_.emplace_back(channel_timing(spec, cycles_per_ns), std::fmod(phase + spec.refresh_phase, 1));
    }
    unused_channels_ = channels_;
}

void DramGroup::forget_timing(double now) {
    channels_ = unused_channels_;
    for (Channel& channel : channels_) channel.delay_refresh(now);
}

std::uint32_t DramGroup::access_length(std::uint64_t address, std::uint32_t bytes) const {
    return std::min(bytes, access_bytes_ - static_cast<std::uint32_t>(address) % access_bytes_);
}

double DramGroup::serve(double arrival, std::uint64_t address, std::uint32_t bytes, bool write) {
    const DramLocation at = map_.locate(address);
    return channels_[static_cast<std::size_t>(at.channel)].serve(arrival,
                                                                 {at.bank, at.row, bytes, write, address});
}

}  // namespace stripesim
