#pragma once

#include <algorithm>
#include <cstdint>

#include "models/clock/cycle.hpp"
#include "models/riscv/core_spec.hpp"

namespace stripesim {

/// A core's way into L1. A write of less than a 16-byte line holds it for several cycles.
class StorePort {
public:
    explicit StorePort(const CoreSpec& spec) : cycles_(spec.l1_store_cycles), merges_(spec.l1_stores_merge) {}

    /// The cycle at which a store that is ready at `ready` goes.
    Cycle take(std::uint32_t address, std::uint32_t size, Cycle ready) {
        const std::uint32_t bytes = ((1U << size) - 1) << (address % line_bytes);
        if (merges_ && address / line_bytes == line_ && (filled_ & bytes) == 0) {
            filled_ |= bytes;
            if (filled_ == whole_line) free_ = ready;
            return ready;
        }
        const Cycle start = std::max(ready, free_);
        line_ = address / line_bytes;
        filled_ = bytes;
        free_ = start + cycles_;
        return start;
    }

private:
    static constexpr std::uint32_t line_bytes = 16;
    static constexpr std::uint32_t whole_line = 0xFFFF;

    int cycles_;
    bool merges_;
    std::uint32_t line_ = 0;
    std::uint32_t filled_ = whole_line;
    Cycle free_ = 0;
};

}  // namespace stripesim
