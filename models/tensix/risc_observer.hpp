#pragma once

#include <span>

#include "models/riscv/hart.hpp"

namespace stripesim {

/// Hears what one RISC does, in the order of its program. A RISC runs ahead of the clock, so each call has
/// its own cycle. No call about another RISC or a transfer comes between an access and its report.
class RiscObserver {
public:
    virtual ~RiscObserver() = default;

    /// Returns whether to hear of every repeat of this marker, which keeps a loop around it from sleeping.
    virtual bool marker(const MarkerCall& /*marker*/) { return false; }
    /// From `poll.cycle` to `end` the RISC did nothing but find that it had to load this address again, or
    /// wait for the coprocessor to take the access.
    virtual void waited(const Access& /*poll*/, Cycle /*end*/) {}
    virtual void misaligned(const Access& /*access*/, bool /*store*/) {}

    virtual void left_reset(std::uint32_t /*pc*/) {}
    virtual void jumped(const FarJump& /*jump*/) {}
    /// Each load from outside local RAM, while `hears_loads` is set. The two calls above may set it.
    virtual void loaded(const Access& /*access*/, std::uint32_t /*value*/) {}
    bool hears_loads = false;

    /// These two are only for a RISC that has an access log.
    virtual void storing_to_niu(const Access& /*access*/) {}
    /// Returns whether any of them synchronised, so that the same accesses would be news again.
    virtual bool accessed(std::span<const LineAccess> /*accesses*/) { return false; }

    /// Read when the observer is attached.
    HartWatch watch;
    /// If not, it is a fault for the core to reset cores or to reach the coprocessor.
    bool owns_tile = true;
};

}  // namespace stripesim
