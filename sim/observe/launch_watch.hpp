#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "sim/machine/launch_setup.hpp"
#include "sim/machine/session.hpp"
#include "sim/observe/findings/findings.hpp"
#include "sim/observe/findings/history.hpp"
#include "sim/observe/risc_recorder.hpp"
#include "sim/observe/traffic_recorder.hpp"
#include "sim/observe/watch_options.hpp"
#include "sim/observe/watchdog.hpp"

namespace stripesim {

/// Follows one launch from now to its end, and gives its record. The host loads the RISCs and starts them.
class LaunchWatch {
public:
    /// The RISCs must be in reset. The first three arguments must outlive the watch. Throws `InputError` if
    /// the setup allows a finding that cannot be allowed.
    LaunchWatch(Session& session, const LaunchSetup& setup, const WatchOptions& options,
                std::vector<LaunchedRisc> riscs);
    ~LaunchWatch();
    LaunchWatch(const LaunchWatch&) = delete;
    LaunchWatch& operator=(const LaunchWatch&) = delete;

    const std::vector<LaunchedRisc>& riscs() const { return roster_.all(); }

    /// Advances the chip to this many cycles into the launch, unless the launch ends first.
    void run_to(Cycle cycles);

    /// Advances the chip to the end of the launch. Every RISC must have been started.
    Launch finish();

private:
    void advance(Cycle until);
    std::vector<TransferObserver*> transfer_observers();
    void explain(Ending ending);
    void explain_fault();
    Cycle stop_cycle(Ending ending) const;
    Launch collect(Ending ending);

    Session& session_;
    const LaunchSetup& setup_;
    const WatchOptions& options_;
    Findings findings_;
    Cycle begin_;
    std::optional<CycleSpan> window_;
    Cycle last_cycle_;
    Roster roster_;
    Peek peek_;
    RunRecords recording_;
    /// By the RISCs' ids.
    std::deque<RiscRecorder> recorders_;
    TrafficRecorder traffic_;
    Watchdog watchdog_;
    History history_;
    std::unique_ptr<KernelObserver> checker_;
    /// At the start of the launch, and then at that of its window.
    Loads loads_before_;
    KernelTap::Audience audience_;
    std::optional<Ending> ending_;
};

}  // namespace stripesim
