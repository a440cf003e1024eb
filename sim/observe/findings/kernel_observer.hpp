#pragma once

#include <functional>
#include <span>

#include "kernels/abi/abi.hpp"
#include "models/coprocessor/deed.hpp"
#include "models/niu/transfer.hpp"
#include "models/riscv/access_log.hpp"
#include "models/riscv/bus.hpp"
#include "sim/observe/signals/signals.hpp"

namespace stripesim {

/// Reads a word of a tile's L1 or registers as it is now; zero if there is none.
using Peek = std::function<std::uint32_t(NocCoord tile, std::uint32_t address)>;

/// Hears what every RISC does, and of every transfer. RISCs run ahead of the clock, so calls come in an order
/// that keeps cause before effect, and not in the order of their cycles.
class KernelObserver : public TransferObserver {
public:
    virtual void cb_tested(const CbTest& /*test*/) {}
    virtual void cb_moved(const CbMove& /*move*/) {}
    virtual void word_tested(const WordTest& /*test*/) {}
    virtual void counter_tested(const CounterTest& /*test*/) {}
    /// Returns whether any of them was to a semaphore.
    virtual bool accessed(const LaunchedRisc& /*risc*/, std::span<const LineAccess> /*accesses*/) {
        return false;
    }
    virtual void storing_to_niu(const Site& /*site*/, const Access& /*access*/, std::uint32_t /*value*/) {}
    virtual void coprocessor_did(const Site& /*site*/, const coprocessor::Deed& /*deed*/) {}
    virtual void misaligned(const Site& /*site*/, const Access& /*access*/, bool /*store*/) {}
    virtual void stale_load(const Site& /*site*/, std::uint32_t /*address*/) {}
    virtual void returned(const Site& /*site*/) {}
    /// The launch is over, however it ended.
    virtual void finish() {}

    /// A scenario's headers add what no register shows: an ASSERT, a call's `num_dests`, an argument's index.
    virtual void marker(const Site& /*site*/, abi::Marker /*marker*/, const MarkerCall& /*call*/) {}
    virtual void assert_failed(const Site& /*site*/, std::string_view /*condition*/) {}
};

}  // namespace stripesim
