#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "models/memory/steering.hpp"

namespace stripesim {

/// Which lines of an L1 have been read while they could still hold what they held at first. It records
/// nothing until it is started. A core's stores are too many to record, so they count as no write.
class L1Use {
public:
    static constexpr std::uint32_t line_bytes = 16;
    enum Mark : std::uint8_t { needed = 1, replaced = 2, written = 4 };

    void start(std::size_t l1_bytes) { lines_.assign(l1_bytes / line_bytes, 0); }
    void stop() { lines_.clear(); }
    /// The marks of each line.
    const std::vector<std::uint8_t>& lines() const { return lines_; }

    void read(std::uint64_t address, std::uint64_t size) {
        if (lines_.empty()) return;
        for (std::size_t line = address / line_bytes; line < end_of(address + size); ++line) {
            if ((lines_[line] & replaced) == 0) lines_[line] |= needed;
        }
    }

    /// A read of what may decide a branch or an address.
    void load(std::uint64_t address, std::uint64_t size) {
        read(address, size);
        steering.loaded(address, size);
    }

    void write(std::uint64_t address, std::uint64_t size) {
        if (lines_.empty()) return;
        for (std::size_t line = address / line_bytes; line < end_of(address + size); ++line) {
            const bool whole = line * line_bytes >= address && (line + 1) * line_bytes <= address + size;
            lines_[line] |= whole ? written | replaced : written;
        }
    }

    Steering steering;

private:
    std::size_t end_of(std::uint64_t address) const {
        return std::min<std::size_t>((address + line_bytes - 1) / line_bytes, lines_.size());
    }

    std::vector<std::uint8_t> lines_;
};

}  // namespace stripesim
