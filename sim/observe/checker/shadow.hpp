#pragma once

#include <array>
#include <memory>
#include <unordered_map>
#include <vector>

#include "models/riscv/access_log.hpp"
#include "sim/observe/checker/use.hpp"

namespace stripesim {

/// A tile's L1, by `FloorPlan::index`, or a DRAM group, numbered after the tiles.
using Space = std::uint32_t;

/// The bytes of the line at `line` that lie in a range.
constexpr std::uint64_t bytes_within(std::uint64_t line, std::uint64_t begin, std::uint64_t end) {
    const auto below = [line](std::uint64_t address) {
        if (address <= line) return std::uint64_t{0};
        return address - line >= LineAccess::line_bytes ? ~std::uint64_t{0}
                                                        : (std::uint64_t{1} << (address - line)) - 1;
    };
    return below(end) & ~below(begin);
}

/// The latest uses of each byte of memory. Its size follows the bytes touched, and not how often.
class Shadow {
public:
    static constexpr std::uint64_t block_bytes = 1024;

    /// Loads or stores of one instruction in one line. No bytes means a free place.
    struct Touch {
        std::uint64_t bytes = 0;
        Epoch epoch = 0;
        std::uint32_t pc = 0;
        Cycle cycle = 0;
        Processor processor = Processor::brisc;
        bool store = false;
    };

    struct Line {
        /// The bytes that are semaphores, whose loads and stores are meant to race.
        std::uint64_t semaphore_bytes = 0;
        std::array<Touch, 4> touches;

        void add(const Touch& touch);
    };

    /// Any use but a load or a store.
    struct Entry {
        Use use;
        /// For a write into L1, which a kernel may poll: what its sender knew.
        VectorClock clock = {};
        /// By processor, this tile's RISCs for which it has ended.
        std::uint8_t ended_for = 0;
    };

    struct Block {
        std::vector<Entry> entries;
        std::unique_ptr<std::array<Line, block_bytes / LineAccess::line_bytes>> lines;

        Line& line(std::uint64_t address);
        /// Drops what the new entry makes needless in the block that starts at `start`.
        void add(const Entry& entry, std::uint64_t start);
    };

    Block& block(Space space, std::uint64_t address) {
        const std::uint64_t key = std::uint64_t{space} << 40 | address / block_bytes / stretch_blocks;
        auto& [cached_key, cached] =
            cache_[(key + key / cache_.size() + std::size_t{37} * space) % cache_.size()];
        if (cached == nullptr || cached_key != key) cached = &stretches_[cached_key = key];
        return (*cached)[address / block_bytes % stretch_blocks];
    }

private:
    static constexpr std::size_t stretch_blocks = 32;
    using Stretch = std::array<Block, stretch_blocks>;

    std::unordered_map<std::uint64_t, Stretch> stretches_;
    std::array<std::pair<std::uint64_t, Stretch*>, 1024> cache_{};
};

}  // namespace stripesim
