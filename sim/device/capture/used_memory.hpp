#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sim/device/capture/captured_launch.hpp"

namespace stripesim {

/// Finds what a launch reads and writes of L1 and DRAM, from now until it ends.
class UsedMemory {
public:
    /// The session must outlive it.
    explicit UsedMemory(Session& session);
    ~UsedMemory();

    /// Counts these bytes of L1 as read.
    void keep(NocCoord tile, std::uint32_t address, std::size_t size);
    /// Whether a kernel has reached the host's memory, which cannot be kept.
    bool reached_host() const;
    /// Fills in the launch's memory, outputs and users of DRAM, by its allocations.
    void finish(CapturedLaunch& launch);

private:
    class Watch;
    std::unique_ptr<Watch> watch_;
};

}  // namespace stripesim
