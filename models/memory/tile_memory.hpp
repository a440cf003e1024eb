#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "models/memory/device.hpp"
#include "models/memory/l1_use.hpp"
#include "models/memory/overlay.hpp"

namespace stripesim {

/// A tile's registers, as the NoC reaches them.
class RegisterBus {
public:
    virtual ~RegisterBus() = default;

    virtual std::optional<std::uint32_t> load(std::uint32_t address) const = 0;
    /// Whether a store of any value is modelled.
    virtual bool can_store(std::uint32_t address) const = 0;
    virtual void store(std::uint32_t address, std::uint32_t value) = 0;
};

/// What the cores of a Tensix share with each other and with the NoC: L1 and the overlay's registers. As a
/// device it is the overlay. All of it starts as zeros, and costs host memory only where it is written.
class TileMemory final : public Device {
public:
    static constexpr std::uint32_t overlay_base = 0xFFB40000;
    static constexpr std::uint32_t overlay_bytes = Overlay::bytes;
    /// The NoC takes addresses from here on for registers, which it moves one at a time.
    static constexpr std::uint32_t first_register = 0xFF000000;

    TileMemory(std::uint32_t l1_bytes, const StreamLayout& streams);
    ~TileMemory() override;
    TileMemory(const TileMemory&) = delete;
    TileMemory& operator=(const TileMemory&) = delete;

    std::span<std::uint8_t> l1() const { return l1_; }
    /// Whatever reads L1 tells this.
    L1Use& use() const { return use_; }
    Overlay& overlay() { return overlay_; }
    /// The bytes at this address, or null unless all of them lie in L1.
    std::uint8_t* find(std::uint64_t address, std::uint64_t size) const {
        return address <= l1_.size() && size <= l1_.size() - address ? l1_.data() + address : nullptr;
    }

    /// The NoC's side. Besides L1 it can read a part of one register, and write a whole one.
    void connect(RegisterBus& registers) { registers_ = &registers; }
    bool can_fetch(std::uint64_t address, std::uint64_t size) const;
    bool can_deliver(std::uint64_t address, std::uint64_t size) const;
    /// What lies past the end of L1 comes as zeros.
    void fetch(std::uint32_t address, std::span<std::uint8_t> out) const;
    /// Stores the bytes, and tells the listener.
    void deliver(std::uint32_t address, std::span<const std::uint8_t> data);
    void deliver_word(std::uint32_t address, std::uint32_t word) {
        deliver(address, {reinterpret_cast<const std::uint8_t*>(&word), sizeof word});
    }

    using Listener = std::function<void(std::uint32_t address, std::uint32_t size)>;
    void on_delivery(Listener listener) { listener_ = std::move(listener); }

    std::optional<std::uint32_t> load(std::uint32_t offset, Cycle cycle) const override;
    StoreKind store_kind(std::uint32_t offset, std::uint32_t value) const override;
    std::optional<TransferFault> store(std::uint32_t offset, std::uint32_t value, Cycle cycle,
                                       Issuer issuer) override;

private:
    /// The overlay's words, and then L1.
    std::span<std::uint8_t> pages_;
    std::span<std::uint8_t> l1_;
    mutable L1Use use_;
    Overlay overlay_;
    RegisterBus* registers_ = nullptr;
    Listener listener_;
};

}  // namespace stripesim
