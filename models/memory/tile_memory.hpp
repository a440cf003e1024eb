#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>

#include "models/memory/device.hpp"

namespace stripesim {

/// What the cores of a Tensix share with each other and with the NoC: L1, and the two registers of each
/// overlay stream that count a circular buffer's pages. As a device it is the overlay. All of it starts as
/// zeros, and L1 costs host memory only where it is written.
class TileMemory final : public Device {
public:
    static constexpr std::uint32_t overlay_base = 0xFFB40000;
    static constexpr std::uint32_t overlay_bytes = 0x40000;

    explicit TileMemory(std::uint32_t l1_bytes);
    ~TileMemory() override;
    TileMemory(const TileMemory&) = delete;
    TileMemory& operator=(const TileMemory&) = delete;

    std::span<std::uint8_t> l1() const { return l1_; }

    /// The bytes at this address, or null unless all of them lie in L1 or in one counter.
    std::uint8_t* find(std::uint64_t address, std::uint64_t size);

    /// Stores what the NoC delivers, and tells the listener. The range must exist.
    void deliver(std::uint32_t address, std::span<const std::uint8_t> data);

    using Listener = std::function<void(std::uint32_t address, std::uint32_t size)>;
    void on_delivery(Listener listener) { listener_ = std::move(listener); }

    std::optional<std::uint32_t> load(std::uint32_t offset, Cycle cycle) const override;
    StoreKind store_kind(std::uint32_t offset, std::uint32_t value) const override;
    std::optional<TransferFault> store(std::uint32_t offset, std::uint32_t value, Cycle cycle,
                                       Issuer issuer) override;

private:
    static constexpr std::uint32_t stream_bytes = 0x1000;

    static std::optional<std::size_t> counter_at(std::uint64_t offset);

    std::span<std::uint8_t> l1_;
    std::array<std::uint32_t, 2 * overlay_bytes / stream_bytes> counters_{};
    Listener listener_;
};

}  // namespace stripesim
