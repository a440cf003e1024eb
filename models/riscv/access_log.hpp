#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "models/clock/cycle.hpp"
#include "models/riscv/origin.hpp"

namespace stripesim {

/// What one instruction touched in one line of L1, perhaps over many turns of a loop.
struct LineAccess {
    static constexpr std::uint32_t line_bytes = 64;

    std::uint32_t line = 0;
    std::uint32_t pc = 0;
    /// Bit n stands for the byte at `line + n`.
    std::uint64_t bytes = 0;
    /// Of the first touch.
    Cycle cycle = 0;
    Origin origin = 0;
    bool store = false;
};

/// A core's latest L1 accesses, in the order of their first touch. They come far too fast for a call each, so
/// an observer gets them merged and in batches, and without repeats.
class AccessLog {
public:
    /// The log must not be full.
    void add(std::uint32_t pc, std::uint32_t address, std::uint32_t size, bool store, Cycle cycle,
             Origin origin) {
        const std::uint32_t offset = address % LineAccess::line_bytes;
        const std::uint32_t line = address - offset;
        const std::uint64_t bytes = ((std::uint64_t{1} << size) - 1) << offset;
        if (!seen_.empty() && is_repeat(line, bytes, store, origin)) return;
        std::uint32_t& latest = latest_[pc / 4 % latest_.size()];
        LineAccess& entry = entries_[latest];
        if (latest < count_ && entry.line == line && entry.pc == pc && entry.store == store &&
            entry.origin == origin) {
            entry.bytes |= bytes;
        } else {
            latest = count_++;
            entries_[latest] = {line, pc, bytes, cycle, origin, store};
        }
    }

    bool empty() const { return count_ == 0; }
    /// One place is kept spare, because an atomic adds two entries.
    bool full() const { return count_ >= capacity - 1; }
    std::span<const LineAccess> entries() const { return {entries_.data(), count_}; }

    void clear() {
        if (seen_.empty() && (logged_ += count_) > seen_places) seen_.resize(seen_places);
        count_ = 0;
    }

    /// A second load or store of the same bytes is no news until the core synchronises or something else
    /// changes L1. This says that one of those has happened.
    void forget_repeats() {
        ++generation_;
        logged_ = 0;
    }

private:
    static constexpr std::uint32_t capacity = 256;
    static constexpr std::uint32_t seen_places = 2048;

    struct Seen {
        std::uint64_t generation = 0;
        std::uint32_t line = 0;
        Origin origin = 0;
        std::uint64_t bytes = 0;
    };

    bool is_repeat(std::uint32_t line, std::uint64_t bytes, bool store, Origin origin) {
        Seen& seen = seen_[(2 * (line / LineAccess::line_bytes) + (store ? 1 : 0)) % seen_places];
        if (seen.generation != generation_ || seen.line != line || seen.origin != origin)
            seen = {generation_, line, origin, 0};
        const bool repeat = (seen.bytes & bytes) == bytes;
        seen.bytes |= bytes;
        return repeat;
    }

    std::array<LineAccess, capacity> entries_{};
    /// By pc, the entry that an instruction made last. It is only a hint.
    std::array<std::uint32_t, 256> latest_{};
    std::uint32_t count_ = 0;

    /// Only a core that computes on L1 for long stretches gets this table.
    std::vector<Seen> seen_;
    std::uint64_t generation_ = 1;
    std::uint32_t logged_ = 0;
};

}  // namespace stripesim
