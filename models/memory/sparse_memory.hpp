#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <unordered_map>

namespace stripesim {

/// Gigabytes of DRAM that cost host memory only where they are written.
class SparseMemory {
public:
    /// Produces the contents of bytes that were never written. It must fill all of `out`.
    using InitialContents = std::function<void(std::uint64_t address, std::span<std::uint8_t> out)>;

    /// Without this, unwritten bytes are zeros.
    void set_initial_contents(InitialContents contents) { initial_ = std::move(contents); }

    void read(std::uint64_t address, std::span<std::uint8_t> out) const;
    void write(std::uint64_t address, std::span<const std::uint8_t> data);

private:
    static constexpr std::size_t page_bytes = 4096;
    using Page = std::array<std::uint8_t, page_bytes>;

    void read_initial(std::uint64_t address, std::span<std::uint8_t> out) const;

    InitialContents initial_;
    std::unordered_map<std::uint64_t, std::unique_ptr<Page>> pages_;
};

}  // namespace stripesim
