#pragma once

#include <optional>
#include <vector>

#include "sim/device/launch/elf_cache.hpp"
#include "sim/device/launch/host_notes.hpp"
#include "sim/device/launch/kernel_area.hpp"
#include "sim/machine/launch_setup.hpp"
#include "sim/observe/findings/launched_risc.hpp"

namespace stripesim {

/// What is known of a launch from its host's side.
struct HostView {
    const KernelArea& kernel_area;
    std::optional<std::vector<Allocation>> allocations;
    bool check = true;
    std::vector<std::string> allowed;
};

/// A RISC that firmware has set up, and the builds that its kernel may be.
struct ReadyRisc {
    LaunchedRisc risc;
    std::vector<Build*> builds;
};

/// Works out a launch's CBs, semaphores, buffers and arguments from what the host wrote, and from where each
/// RISC's firmware has found them. No release's launch message is read, since each has another layout.
LaunchSetup read_launch_layout(const Chip& chip, const HostView& host, std::uint32_t first_cb_stream,
                               std::vector<ReadyRisc>& riscs);

}  // namespace stripesim
