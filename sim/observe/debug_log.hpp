#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/abi/abi.hpp"
#include "models/clock/cycle.hpp"
#include "sim/machine/binary.hpp"
#include "sim/observe/printer.hpp"

namespace stripesim {

/// Hears what one RISC's kernel tells its author. The names live as long as the binary.
class DebugListener {
public:
    virtual ~DebugListener() = default;

    /// A line without its newline, and the cycle of its first item.
    virtual void printed(const std::string& /*line*/, Cycle /*cycle*/) {}
    virtual void zone_ended(std::string_view /*name*/, Cycle /*start*/, Cycle /*end*/) {}
    /// `DeviceRecordEvent` comes as the name "event" with its id as the value.
    virtual void timestamped(std::string_view /*name*/, std::uint64_t /*value*/, Cycle /*cycle*/) {}
    virtual void assert_failed(std::string_view /*condition*/, std::uint32_t /*pc*/, Cycle /*cycle*/) {}
};

/// Turns one RISC's print, zone, waypoint and assert markers into text and times.
class DebugLog {
public:
    /// Reads the text at an address in the RISC's memory.
    using StringAt = std::function<std::string(std::uint32_t address)>;

    DebugLog(const Binary& binary, StringAt string_at, DebugListener& listener);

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
    PrintedValue value_of(std::span<const std::uint32_t> operands) const;

    const Binary& binary_;
    StringAt string_at_;
    DebugListener& listener_;
    Printer printer_;
    std::string line_;
    Cycle line_start_ = 0;
    std::vector<OpenZone> zones_;
    std::string_view waypoint_;
};

}  // namespace stripesim
