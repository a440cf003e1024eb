#pragma once

#include "sim/device/capture/used_memory.hpp"
#include "sim/device/launch/episode.hpp"
#include "sim/device/launch/kernel_area.hpp"
#include "sim/observe/launch.hpp"

namespace stripesim {

/// Captures one launch as it runs, from just before `start_afresh`.
class Recording {
public:
    Recording(Session& session, const Mailboxes& mailboxes, const KernelArea& kernel_area,
              std::vector<SavedTile> tiles, std::optional<std::vector<Allocation>> allocations);

    bool reached_host() const { return memory_.reached_host(); }
    /// Once, with the episode's record.
    CapturedLaunch finish(const Launch& launch, const Episode& episode, ElfCache& elves);

private:
    void add_firmware(ElfCache& elves);

    Session& session_;
    CapturedLaunch captured_;
    UsedMemory memory_;
};

}  // namespace stripesim
