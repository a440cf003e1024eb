#pragma once

#include <optional>
#include <vector>

#include "sim/observe/debug_log.hpp"
#include "sim/observe/findings/kernel_observer.hpp"
#include "sim/observe/findings/risc_status.hpp"
#include "sim/observe/launch.hpp"
#include "sim/observe/signals/kernel_tap.hpp"
#include "sim/observe/time_ledger.hpp"

namespace stripesim {

/// Listens to one RISC of a scenario, and gathers its part of the launch's record.
class RiscRecorder : public KernelTap {
public:
    RiscRecorder(const LaunchedRisc& risc, Host& host, RunRecords& recording);

    bool marker(const MarkerCall& marker) override;
    void waited(const Access& poll, Cycle end) override;

    /// In a hang, a RISC that is awake is spinning.
    RiscStatus status(bool hung) const;
    /// Once, for a run that stopped at `stop`.
    RiscResult finish(Cycle stop);

private:
    const Hart& hart() const;
    std::optional<Access> sleeping_load() const;

    const LaunchedRisc& risc_;
    RunRecords& recording_;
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
