#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace stripesim {

/// Works out the bytes of a range from `offset` within it. `out` holds zeros, which it may leave.
using Contents = std::function<void(std::uint64_t offset, std::span<std::uint8_t> out)>;

/// Gigabytes of DRAM that start as zeros, and cost host memory only where they are written.
class SparseMemory {
public:
    void read(std::uint64_t address, std::span<std::uint8_t> out) const;
    void write(std::uint64_t address, std::span<const std::uint8_t> data);

    /// A write that takes no memory: its bytes are worked out whenever they are read.
    void fill(std::uint64_t address, std::uint64_t size, Contents contents);

private:
    static constexpr std::size_t page_bytes = 4096;
    using Page = std::array<std::uint8_t, page_bytes>;

    struct Fill {
        std::uint64_t start = 0;
        std::uint64_t end = 0;
        Contents contents;

        /// `out` is the memory from `address`.
        void lay_over(std::uint64_t address, std::span<std::uint8_t> out) const;
    };

    void read_unwritten(std::uint64_t address, std::span<std::uint8_t> out) const;

    /// Oldest first.
    std::vector<Fill> fills_;
    std::unordered_map<std::uint64_t, std::unique_ptr<Page>> pages_;
};

}  // namespace stripesim
