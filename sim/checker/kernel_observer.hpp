#pragma once

#include <span>

#include "kernels/abi/abi.hpp"
#include "models/niu/transfer.hpp"
#include "models/riscv/access_log.hpp"
#include "models/riscv/bus.hpp"
#include "sim/checker/launched_risc.hpp"

namespace stripesim {

/// Hears what every RISC does, and of every transfer. RISCs run ahead of the clock, so calls come in an order
/// that keeps cause before effect, and not in the order of their cycles.
class KernelObserver : public TransferObserver {
public:
    virtual void marker(const Site& site, abi::Marker marker, const MarkerCall& call) = 0;
    virtual void accessed(const LaunchedRisc& /*risc*/, std::span<const LineAccess> /*accesses*/) {}
    virtual void misaligned(const Site& /*site*/, const Access& /*access*/, bool /*store*/) {}
    virtual void assert_failed(const Site& /*site*/, std::string_view /*condition*/) {}
};

}  // namespace stripesim
