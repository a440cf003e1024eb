#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "models/niu/transfer.hpp"

namespace stripesim {

/// An NIU as a core sees it. Offsets count from the NIU's base address and are multiples of four.
class NiuRegisters {
public:
    virtual ~NiuRegisters() = default;

    /// The value at the present simulated time. Registers that are not modelled read as zero.
    virtual std::uint32_t load(std::uint32_t offset) const = 0;
    virtual std::optional<TransferFault> store(std::uint32_t offset, std::uint32_t value, Issuer issuer) = 0;

    /// Whether a store here acts at the present simulated time. The other stores only fill in a command
    /// buffer, so a core that runs ahead of the clock may make them early.
    virtual bool store_is_timed(std::uint32_t offset) const = 0;

    /// The listener hears of each register that changes by itself: a counter, or a command buffer that frees.
    virtual void on_change(std::function<void(std::uint32_t offset)> listener) = 0;
};

}  // namespace stripesim
