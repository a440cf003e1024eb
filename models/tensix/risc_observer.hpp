#pragma once

#include <span>

#include "models/coprocessor/deed.hpp"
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

    /// These three are made while `hears_signals` is set, each after the accesses before it have been
    /// reported. A load of a counter of an NIU or the overlay, or one of L1 in a polling loop, before the
    /// core takes its value. Returns whether it is accounted for, and so not to be logged.
    virtual bool looked(const Access& /*access*/, std::uint32_t /*value*/) { return false; }
    /// Before a store to an NIU or the overlay. Only those that others can see wait for the report of
    /// accesses.
    virtual void storing_to_register(const Access& /*access*/, std::uint32_t /*value*/) {}
    virtual void coprocessor_did(const coprocessor::Deed& /*deed*/) {}
    bool hears_signals = false;

    virtual void stale_load(const Access& /*access*/) {}
    /// Only for a RISC that has an access log. Returns whether any of them synchronised, so that the same
    /// accesses would be news again.
    virtual bool accessed(std::span<const LineAccess> /*accesses*/) { return false; }

    /// Read when the observer is attached.
    HartWatch watch;
    /// If not, it is a fault for the core to reset cores or to reach the coprocessor.
    bool owns_tile = true;
};

}  // namespace stripesim
