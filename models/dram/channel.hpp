#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace stripesim {

/// Times are in cycles, which need not be whole. A rule that is left at zero does not apply.
struct ChannelTiming {
    double cycles_per_byte = 0;
    std::uint32_t burst_bytes = 1;
    int banks = 1;
    /// Bank b is in group b mod this. One group alone can use only `bank_group_share` of the pins.
    int bank_groups = 1;
    double bank_group_share = 1;
    /// Precharge and activate.
    double row_miss_cycles = 0;
    /// The controller hides a bank's or a group's wait up to this long by serving other requests first.
    double reorder_cycles = 0;
    /// Between a read and a write, in either order.
    double turnaround_cycles = 0;
    /// The controller gathers reads and writes into batches, so it turns round at most once in this many
    /// bytes.
    std::uint32_t batch_bytes = 0;
    /// A write shorter than this must read its block, merge and write it back. That takes
    /// `partial_write_cycles`, for which the next write to the same block must wait.
    std::uint32_t whole_write_bytes = 0;
    double partial_write_cycles = 0;
    double refresh_interval_cycles = 0;
    double refresh_cycles = 0;
};

struct ChannelAccess {
    int bank = 0;
    std::uint64_t row = 0;
    std::uint32_t bytes = 0;
    bool write = false;
    std::uint64_t address = 0;
};

/// One DRAM channel: pins that carry one access at a time, in the order of arrival, and the banks behind
/// them.
class Channel {
public:
    /// `refresh_phase`, from 0 to 1, is how far through its refresh interval the channel is at cycle 0.
    explicit Channel(const ChannelTiming& timing, double refresh_phase = 0);

    /// The cycle at which the last byte has crossed the pins.
    double serve(double arrival, const ChannelAccess& access);

    void delay_refresh(double cycles) { next_refresh_ += cycles; }

    std::uint64_t bytes() const { return bytes_; }
    double busy_cycles() const { return busy_cycles_; }

private:
    struct Bank {
        std::uint64_t open_row = 0;
        double free = 0;
        std::uint64_t merging_block = 0;
        double merged = 0;
    };

    double after_refresh(double start);
    std::optional<std::uint64_t> block_to_merge(const ChannelAccess& access) const;

    ChannelTiming timing_;
    std::vector<Bank> banks_;
    std::vector<double> group_free_;
    double pins_free_ = 0;
    double next_refresh_;
    bool writing_ = false;
    std::uint64_t next_turn_at_bytes_ = 0;
    std::uint64_t bytes_ = 0;
    double busy_cycles_ = 0;
};

}  // namespace stripesim
