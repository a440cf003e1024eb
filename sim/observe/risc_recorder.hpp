#pragma once

#include <optional>
#include <vector>

#include "models/tensix/risc_observer.hpp"
#include "sim/observe/checker/origins.hpp"
#include "sim/observe/debug_log.hpp"
#include "sim/observe/findings/kernel_observer.hpp"
#include "sim/observe/findings/risc_status.hpp"
#include "sim/observe/launch.hpp"
#include "sim/observe/time_ledger.hpp"

namespace stripesim {

/// Listens to one RISC, gathers its part of the launch's record, and passes on what it does to the observers.
class RiscRecorder : public RiscObserver {
public:
    RiscRecorder(const LaunchedRisc& risc, Host& host, Recording& recording);

    /// Before it is attached: has the RISC report its accesses to L1, and what each was meant for.
    void log_accesses(PointerOrigins origins);

    bool marker(const MarkerCall& marker) override;
    void waited(const Access& poll, Cycle end) override;
    void misaligned(const Access& access, bool store) override;
    void storing_to_niu(const Access& access) override;
    bool accessed(std::span<const LineAccess> accesses) override;

    /// In a hang, a RISC that is awake is spinning.
    RiscStatus status(bool hung) const;
    /// Once, for a run that stopped at `stop`.
    RiscResult finish(Cycle stop);

private:
    const Hart& hart() const;
    std::optional<Access> sleeping_load() const;

    const LaunchedRisc& risc_;
    Recording& recording_;
    std::unique_ptr<AccessLog> log_;
    PointerOrigins origins_;
    RiscResult result_;
    DebugLog debug_log_;
    TimeLedger ledger_;
    std::optional<Wait> wait_;
    Cycle last_wait_edge_ = 0;
    Cycle entered_ = never;
    Cycle returned_ = never;
    std::uint64_t instructions_before_ = 0;
};

}  // namespace stripesim
