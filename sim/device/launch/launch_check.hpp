#pragma once

#include <memory>
#include <vector>

#include "sim/device/launch/kernel_listener.hpp"
#include "sim/device/launch/launch_layout.hpp"
#include "sim/machine/session.hpp"
#include "sim/observe/findings/findings.hpp"
#include "sim/observe/findings/history.hpp"

namespace stripesim {

/// Sets the checker on a launch whose kernels are about to start, and keeps what it takes to explain a hang.
class LaunchCheck {
public:
    /// There is a listener for each of the RISCs. They must not be heard after it has gone.
    LaunchCheck(Session& session, LaunchSetup setup, std::vector<LaunchedRisc> riscs,
                std::vector<KernelListener*> listeners, bool check);
    ~LaunchCheck();
    LaunchCheck(const LaunchCheck&) = delete;
    LaunchCheck& operator=(const LaunchCheck&) = delete;

    /// Once, at the launch's end.
    void finish();
    /// Returns false, and adds nothing, if no kernel is stuck in a wait of its own.
    bool explain_hang(const Mailboxes& mailboxes);
    std::vector<Finding> findings() const { return findings_.sorted(); }

private:
    RiscStatus status_of(const LaunchedRisc& risc) const;

    Session& session_;
    LaunchSetup setup_;
    Roster roster_;
    std::vector<KernelListener*> listeners_;
    Findings findings_;
    KernelTap::Audience audience_;
    History history_;
    std::unique_ptr<KernelObserver> checker_;
};

}  // namespace stripesim
