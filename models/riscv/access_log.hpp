#pragma once

#include <array>
#include <cstdint>
#include <span>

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
/// an observer gets them merged and in batches.
class AccessLog {
public:
    /// The log must not be full.
    void add(std::uint32_t pc, std::uint32_t address, std::uint32_t size, bool store, Cycle cycle,
             Origin origin) {
        const std::uint32_t offset = address % LineAccess::line_bytes;
        const std::uint64_t bytes = ((std::uint64_t{1} << size) - 1) << offset;
        std::uint32_t& latest = latest_[pc / 4 % latest_.size()];
        LineAccess& entry = entries_[latest];
        if (latest < count_ && entry.line == address - offset && entry.pc == pc && entry.store == store &&
            entry.origin == origin) {
            entry.bytes |= bytes;
        } else {
            latest = count_++;
            entries_[latest] = {address - offset, pc, bytes, cycle, origin, store};
        }
    }

    bool empty() const { return count_ == 0; }
    /// One place is kept spare, because an atomic adds two entries.
    bool full() const { return count_ >= capacity - 1; }
    std::span<const LineAccess> entries() const { return {entries_.data(), count_}; }
    void clear() { count_ = 0; }

private:
    static constexpr std::uint32_t capacity = 256;

    std::array<LineAccess, capacity> entries_{};
    /// By pc, the entry that an instruction made last. It is only a hint.
    std::array<std::uint32_t, 256> latest_{};
    std::uint32_t count_ = 0;
};

}  // namespace stripesim
