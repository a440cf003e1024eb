#pragma once

#include <optional>
#include <vector>

#include "models/riscv/hart.hpp"
#include "models/tensix/risc_observer.hpp"
#include "sim/findings/kernel_observer.hpp"
#include "sim/findings/risc_status.hpp"
#include "sim/launch/debug_log.hpp"
#include "sim/result/result.hpp"
#include "sim/simulate/time_ledger.hpp"

namespace stripesim {

/// What the recorders of one run share.
struct Recording {
    /// How many spans of waits and of zones each RISC may keep; none without timelines.
    std::size_t most_spans = 0;
    std::vector<KernelObserver*> observers;
    std::vector<Print> prints;
    /// Counts down, so that a kernel that prints or records in an endless loop cannot use up the memory.
    std::int64_t notes_left = 1'000'000;
};

/// Listens to one RISC, gathers its part of the result, and passes on what it does to the observers.
class RiscRecorder : public RiscObserver, private DebugListener {
public:
    RiscRecorder(const LaunchedRisc& risc, RiscMemory memory, Recording& recording);

    /// Before the run. The core must outlive the recorder's use.
    void attach(const Hart& hart) { hart_ = &hart; }

    bool marker(const MarkerCall& marker) override;
    void waited(const Access& poll, Cycle end) override;
    void misaligned(const Access& access, bool store) override;
    void storing_to_niu(const Access& access) override;
    bool accessed(std::span<const LineAccess> accesses) override;

    const std::optional<Wait>& wait() const { return wait_; }
    std::string_view waypoint() const { return debug_log_.waypoint(); }
    /// Once, for a run that stopped at `stop`. `poll` is the load that the RISC sleeps on, if it does.
    RiscResult finish(Cycle stop, const std::optional<Access>& poll);

private:
    void printed(const std::string& line, Cycle cycle) override;
    void zone_ended(std::string_view name, Cycle start, Cycle end) override;
    void timestamped(std::string_view name, std::uint64_t value, Cycle cycle) override;
    void assert_failed(std::string_view condition, std::uint32_t pc, Cycle cycle) override;

    const LaunchedRisc& risc_;
    Recording& recording_;
    const Hart* hart_ = nullptr;
    DebugLog debug_log_;
    TimeLedger ledger_;
    std::optional<Wait> wait_;
    Cycle last_wait_edge_ = 0;
    Cycle entered_ = never;
    Cycle returned_ = never;
    std::uint64_t instructions_before_ = 0;
    RiscResult result_;
};

}  // namespace stripesim
