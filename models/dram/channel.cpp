#include "models/dram/channel.hpp"

#include <algorithm>
#include <cmath>

namespace stripesim {

Channel::Channel(const ChannelTiming& timing, double refresh_phase)
    : timing_(timing),
      banks_(static_cast<std::size_t>(timing.banks)),
      group_free_(static_cast<std::size_t>(timing.bank_groups)),
      next_refresh_((1 - refresh_phase) * timing.refresh_interval_cycles) {}

/// A refresh that falls due during an access follows it, and those that fell due while idle cost nothing.
double Channel::after_refresh(double start) {
    if (timing_.refresh_interval_cycles <= 0 || start < next_refresh_) return start;
    const double missed = std::floor((start - next_refresh_) / timing_.refresh_interval_cycles);
    const double due = next_refresh_ + missed * timing_.refresh_interval_cycles;
    next_refresh_ = due + timing_.refresh_interval_cycles;
    return std::max(start, std::max(due, pins_free_) + timing_.refresh_cycles);
}

std::optional<std::uint64_t> Channel::block_to_merge(const ChannelAccess& access) const {
    if (!access.write || access.bytes >= timing_.whole_write_bytes) return std::nullopt;
    return access.address / timing_.whole_write_bytes;
}

double Channel::serve(double arrival, const ChannelAccess& access) {
    const std::uint32_t bursts = (access.bytes + timing_.burst_bytes - 1) / timing_.burst_bytes;
    const double duration = bursts * timing_.burst_bytes * timing_.cycles_per_byte;

    Bank& bank = banks_[static_cast<std::size_t>(access.bank)];
    double& group_free = group_free_[static_cast<std::size_t>(access.bank % timing_.bank_groups)];
    const double earliest = std::max(arrival, pins_free_);
    const double row_open = bank.free + (bank.open_row == access.row ? 0 : timing_.row_miss_cycles);
    const bool turns = access.write != writing_ && bytes_ >= next_turn_at_bytes_;
    if (turns) next_turn_at_bytes_ = bytes_ + timing_.batch_bytes;
    const double turned = pins_free_ + (turns ? timing_.turnaround_cycles : 0);
    const auto block = block_to_merge(access);
    const double merged = block == bank.merging_block ? bank.merged : 0;
    const double start = after_refresh(
        std::max({earliest, turned, merged, std::max(row_open, group_free) - timing_.reorder_cycles}));

    // A wait that reordering hid is still owed, so it shows once the same bank or group keeps being asked.
    bank.open_row = access.row;
    bank.free = std::max(start, row_open) + duration;
    if (block) {
        bank.merging_block = *block;
        bank.merged = start + timing_.partial_write_cycles;
    }
    group_free = std::max(start, group_free) + duration / timing_.bank_group_share;
    writing_ = access.write;
    pins_free_ = start + duration;
    bytes_ += access.bytes;
    busy_cycles_ += pins_free_ - earliest;
    return pins_free_;
}

}  // namespace stripesim
