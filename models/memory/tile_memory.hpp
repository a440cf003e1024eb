#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace stripesim {

/// What the cores of a Tensix share with each other and with the NoC: L1, and the overlay registers that hold
/// the circular buffers' counters. Both start as zeros and cost host memory only where they are written.
class TileMemory {
public:
    static constexpr std::uint32_t overlay_base = 0xFFB40000;
    static constexpr std::uint32_t overlay_bytes = 0x40000;

    explicit TileMemory(std::uint32_t l1_bytes);
    ~TileMemory();
    TileMemory(const TileMemory&) = delete;
    TileMemory& operator=(const TileMemory&) = delete;

    std::span<std::uint8_t> l1() const { return {bytes_, l1_bytes_}; }
    std::span<std::uint8_t> overlay() const { return {bytes_ + l1_bytes_, overlay_bytes}; }

    /// The bytes at this address, or null if any of them lies outside L1 or the overlay.
    std::uint8_t* find(std::uint64_t address, std::uint64_t size) const;

    /// Stores what the NoC delivers, and tells the listener. The range must exist.
    void deliver(std::uint32_t address, std::span<const std::uint8_t> data);

    using Listener = std::function<void(std::uint32_t address, std::uint32_t size)>;
    void on_delivery(Listener listener) { listener_ = std::move(listener); }

private:
    std::uint32_t l1_bytes_;
    std::uint8_t* bytes_;
    Listener listener_;
};

}  // namespace stripesim
