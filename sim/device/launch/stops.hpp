#pragma once

#include <deque>
#include <vector>

#include "sim/device/launch/elf_cache.hpp"
#include "sim/device/launch/kernel_listener.hpp"
#include "sim/machine/session.hpp"
#include "sim/observe/finding.hpp"
#include "sim/observe/watchdog.hpp"

namespace stripesim {

/// A boot or a launch that cannot go on.
struct Stop {
    Session& session;
    const Mailboxes& mailboxes;
    ElfCache& elves;
    Ending ending;
    /// Those of the tiles that are not done, with their kernels identified.
    std::vector<const KernelListener*> riscs;
};

/// A finding for each fault, or else one that says what each RISC is doing.
std::vector<Finding> explain_stop(const Stop& stop);

}  // namespace stripesim
