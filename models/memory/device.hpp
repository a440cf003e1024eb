#pragma once

#include <cstdint>
#include <optional>

#include "models/niu/transfer.hpp"

namespace stripesim {

/// When a store to a register must be made, by a core that runs ahead of the clock.
enum class StoreKind : std::uint8_t {
    /// The model has no such register, or does not know what this value would do.
    unmodelled,
    /// It only fills in a command, so it may be made early.
    early,
    /// It starts something, so it is made in its own cycle.
    command,
    /// A command that may change another tile's semaphore. It waits for its cycle even on an untimed chip.
    signal,
    /// Another core may be polling it, so it is made after the loads of its cycle.
    shared,
};

/// A block of 32-bit registers on a tile's bus. Offsets count from the block's base, and are multiples of
/// four.
class Device {
public:
    virtual ~Device() = default;

    /// Nothing if the register is not modelled.
    virtual std::optional<std::uint32_t> load(std::uint32_t offset, Cycle cycle) const = 0;
    /// A device that can only be read needs neither of the next two.
    virtual StoreKind store_kind(std::uint32_t /*offset*/, std::uint32_t /*value*/) const {
        return StoreKind::unmodelled;
    }
    /// The store must be modelled. Returns why the command that it starts is refused, if it is.
    virtual std::optional<TransferFault> store(std::uint32_t /*offset*/, std::uint32_t /*value*/,
                                               Cycle /*cycle*/, Issuer /*issuer*/) {
        return std::nullopt;
    }
};

}  // namespace stripesim
