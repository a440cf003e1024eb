#pragma once

#include <cstdint>
#include <vector>

namespace stripesim {

/// Where a byte lies inside a DRAM group. `bank` is one of a channel's own banks, not a bank of tt-metal's.
struct DramLocation {
    int channel = 0;
    int bank = 0;
    std::uint64_t row = 0;
};

/// Deals blocks of addresses to channels by a repeating pattern, and each channel's rows to its banks in
/// turn.
class AddressMap {
public:
    AddressMap(std::uint64_t block_bytes, const std::vector<int>& pattern, std::uint64_t row_bytes,
               int banks);

    int channels() const { return static_cast<int>(blocks_per_pattern_.size()); }
    DramLocation locate(std::uint64_t address) const;

private:
    struct Block {
        int channel;
        /// How many earlier blocks of the pattern went to the same channel.
        std::uint64_t rank;
    };

    std::uint64_t block_bytes_;
    std::uint64_t row_bytes_;
    std::uint64_t banks_;
    std::vector<Block> pattern_;
    std::vector<std::uint64_t> blocks_per_pattern_;
};

}  // namespace stripesim
