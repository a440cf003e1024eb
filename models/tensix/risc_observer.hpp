#pragma once

#include <span>

#include "models/riscv/access_log.hpp"
#include "models/riscv/bus.hpp"

namespace stripesim {

/// Hears what one RISC does, in the order of its program. A RISC runs ahead of the clock, so each call has
/// its own cycle. No call about another RISC or a transfer comes between an access and its report.
class RiscObserver {
public:
    virtual ~RiscObserver() = default;

    /// Returns whether to hear of every repeat of this marker, which keeps a loop around it from sleeping.
    virtual bool marker(const MarkerCall& marker) = 0;
    /// From `poll.cycle` to `end` the RISC did nothing but find that it had to load this address again.
    virtual void waited(const Access& poll, Cycle end) = 0;
    virtual void misaligned(const Access& access, bool store) = 0;
    /// These two are only for a RISC that has an access log.
    virtual void storing_to_niu(const Access& access) = 0;
    /// Returns whether any of them synchronised, so that the same accesses would be news again.
    virtual bool accessed(std::span<const LineAccess> accesses) = 0;
};

}  // namespace stripesim
