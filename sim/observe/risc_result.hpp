#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/clock/cycle.hpp"
#include "models/floor_plan/coordinates.hpp"
#include "models/tensix/processor.hpp"
#include "sim/observe/time_series.hpp"
#include "sim/support/input_error.hpp"

namespace stripesim {

/// What a RISC is doing: running, or waiting for one of the other things.
enum class Activity : std::uint8_t {
    running,
    circular_buffer,
    read_barrier,
    write_barrier,
    write_flush,
    /// Any word of L1 that another RISC or the NoC is to change.
    semaphore,
    /// A command buffer that is still busy.
    niu,
    /// Room in the coprocessor's queue, or the end of what it was given.
    coprocessor,
};
inline constexpr std::size_t activity_count = 8;

/// The cycles that one RISC spent in one activity on one line of the user's source (or on no known line).
struct LineTime {
    SourceLocation where;
    Activity activity = Activity::running;
    Cycle cycles = 0;
};

struct ZoneTotal {
    std::uint64_t count = 0;
    Cycle cycles = 0;
};

struct ActivitySpan {
    Activity activity = Activity::running;
    Cycle start = 0;
    Cycle end = 0;
    /// An index into the RISC's `lines`, or -1.
    int line = -1;
};

struct ZoneSpan {
    std::string name;
    Cycle start = 0;
    Cycle end = 0;
};

/// A value that a kernel recorded with `DeviceTimestampedData`.
struct TimestampedData {
    std::string name;
    std::uint64_t value = 0;
    Cycle cycle = 0;
};

struct RiscResult {
    LogicalCoord core;
    NocCoord tile;
    Processor processor = Processor::brisc;
    int noc = 0;
    /// The position of its kernel in the scenario, and that kernel's source file.
    int kernel = 0;
    std::string source;
    /// The entry to `kernel_main`, and the return from it or the end of the run.
    Cycle start = 0;
    Cycle end = 0;
    bool returned = false;
    std::uint64_t instructions = 0;
    std::uint64_t bytes_read = 0;
    std::uint64_t bytes_written = 0;
    std::optional<int> bank;
    /// The port through which it reaches each bank.
    std::vector<int> ports;
    /// All of its time from `start` to `end`.
    std::vector<LineTime> lines;
    /// If not, only its waits have lines. A program has too many RISCs for all to be.
    bool itemised = true;
    /// When it waited: cycles by `Activity`, with none for running.
    TimeSeries<activity_count> waited;
    std::map<std::string, ZoneTotal> zones;
    std::vector<TimestampedData> data;

    /// Filled in only when timelines are asked for, in the order of their start. It runs between its waits.
    std::vector<ActivitySpan> waits;
    std::vector<ZoneSpan> zone_spans;
};

}  // namespace stripesim
