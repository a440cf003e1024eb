#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/device/capture/memory_image.hpp"
#include "sim/device/launch/fresh_start.hpp"
#include "sim/device/launch/host_notes.hpp"

namespace stripesim {

/// Of a capture's file, and of the state that it names.
inline constexpr int capture_format = 1;

/// A RISC that reached DRAM on one NoC, and through which banks.
struct DramUser {
    LogicalCoord core;
    Processor processor = Processor::brisc;
    int noc = 0;
    std::vector<int> banks = {};
};

/// All that one launch of a tt-metal program started from, and what it came to.
struct CapturedLaunch {
    std::string title;
    PythonOp op;
    std::optional<std::vector<Allocation>> allocations;
    /// As `exec` was told by `--allow` and `--strict`.
    std::vector<std::string> allowed;
    bool strict = false;
    /// The clock sets the phase of DRAM's refresh and of the NoC's turns.
    Cycle start_cycle = 0;
    Mailboxes mailboxes;
    std::vector<SavedTile> tiles;
    /// What it read of L1 and DRAM, as that was at the start. Each of the allocator's buffers is one image.
    std::vector<MemoryImage> memory;
    /// Of that, what the host wrote for this launch alone, write by write: see `KernelArea`.
    MemoryImage host_writes;
    /// The ELF files of its kernels, the newest first, and of the firmware.
    std::vector<std::filesystem::path> elves;

    /// Where each data-movement RISC's firmware keeps the endpoint of every bank.
    std::map<Processor, std::uint32_t> port_tables;
    std::vector<DramUser> dram_users;

    Cycle cycles = 0;
    /// The buffers that it wrote, as they were at the end. It has none if its kernels did not return.
    std::vector<MemoryImage> outputs;
};

/// What a launch's result calls the output at this position.
inline std::string output_name(std::size_t index) {
    return index == 0 ? "output" : "output" + std::to_string(index);
}

/// The part of a chip that kernels are compiled for, and that so must stay as it was captured.
std::string layout_of(const ChipSpec& chip);

}  // namespace stripesim
