#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "models/floor_plan/coordinates.hpp"
#include "sim/observe/finding.hpp"
#include "sim/report/exec_report.hpp"

namespace stripesim {

class Session;
struct CapturedLaunch;
struct Launch;

/// Hears of a launch that has ended, with its index and its record.
using CaptureListener = std::function<void(std::size_t index, const CapturedLaunch&, const Launch&)>;

struct LaunchOptions {
    /// The folders, at any depth of which tt-metal keeps the ELF files of its firmware and kernels. They need
    /// not exist yet.
    std::vector<std::filesystem::path> elf_folders;
    /// Where the adapter leaves its notes.
    std::filesystem::path notes_folder;
    bool check = true;
    /// The codes of the findings that the user accepts.
    std::vector<std::string> allowed = {};
    /// Mistakes in the kernels that came with ttnn are errors too.
    bool strict = false;
    /// A launch that repeats an earlier one runs untimed, and takes that one's time and findings.
    bool reuse = true;
    /// Takes each launch's line and each finding's text as they come, without a final newline.
    std::function<void(const std::string&)> print;
    CaptureListener captured = {};
    /// Asked every few thousand cycles. If it says no, the call that advances the chip returns early.
    std::function<bool()> go_on = {};
};

/// Follows what tt-metal's host does to a chip under slow dispatch. It tells boots and launches from the
/// host's accesses, is alone in advancing the chip, and gives each launch's record to a report.
class Launches {
public:
    /// The session and the report must outlive it.
    Launches(Session& session, LaunchOptions options, ExecReport& report);
    ~Launches();

    /// Call it before each write.
    void writing(NocCoord tile, std::uint64_t address, std::size_t size);
    /// Call it after each write that a Tensix has taken, to L1 or to a register such as soft reset.
    void wrote(NocCoord tile, std::uint64_t address, std::span<const std::uint8_t> data);
    /// Call it before each read, of any tile. If the host is waiting for the chip, this runs what it has
    /// started as far as that goes.
    void reading(NocCoord tile, std::uint64_t address, std::size_t size);
    /// The same, for a host that waits without reading the chip, or is about to reset it.
    void wait();

    /// Whether a fault or a hang has been reported, so that the host would wait for ever.
    bool stopped() const;
    /// Reports a finding of the caller's, such as a host's access that the chip refused.
    void add(const Finding& finding);
    /// Call it when the host has closed the device or ended. It records a launch that is still under way.
    void finish();

private:
    class Follower;
    std::unique_ptr<Follower> follower_;
};

}  // namespace stripesim
