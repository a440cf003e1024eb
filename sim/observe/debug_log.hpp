#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/abi/abi.hpp"
#include "sim/observe/findings/kernel_observer.hpp"
#include "sim/observe/launch.hpp"
#include "sim/observe/printer.hpp"

namespace stripesim {

class Host;

/// What the recorders of one launch share.
struct RunRecords {
    /// How many spans of waits and of zones each RISC may keep; none without timelines.
    std::size_t most_spans = 0;
    std::vector<KernelObserver*> observers;
    std::vector<Print> prints;
    /// Counts down, so that a kernel that prints or records in an endless loop cannot use up the memory.
    std::int64_t notes_left = 1'000'000;
};

/// Turns one RISC's print, zone, waypoint and assert markers into text and times.
class DebugLog {
public:
    /// Lines go to the recording, zones and data to the result, and failed asserts to the observers.
    DebugLog(const LaunchedRisc& risc, Host& host, RunRecords& recording, RiscResult& result)
        : risc_(risc), host_(host), recording_(recording), result_(result) {}

    /// Takes any marker, and ignores those that are not its business or lack operands.
    void observe(abi::Marker marker, std::span<const std::uint32_t> operands, std::uint32_t pc, Cycle now);
    /// When the kernel returns or the run stops: reports an unfinished line. Unfinished zones are dropped.
    void finish();

    /// The last `WAYPOINT` passed, or empty.
    std::string_view waypoint() const { return waypoint_; }

private:
    struct OpenZone {
        std::string_view name;
        Cycle start = 0;
    };

    void append(std::string_view text, Cycle now);
    void keep_line();
    void end_zone(Cycle now);
    void keep_data(std::string_view name, std::uint64_t value, Cycle cycle);
    PrintedValue value_of(std::span<const std::uint32_t> operands) const;

    const LaunchedRisc& risc_;
    Host& host_;
    RunRecords& recording_;
    RiscResult& result_;
    Printer printer_;
    std::string line_;
    Cycle line_start_ = 0;
    std::vector<OpenZone> zones_;
    std::string_view waypoint_;
};

}  // namespace stripesim
