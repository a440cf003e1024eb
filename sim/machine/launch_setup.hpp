#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/chip/chip_spec.hpp"
#include "models/clock/cycle.hpp"
#include "sim/machine/buffer.hpp"

namespace stripesim {

struct DataFormat {
    std::string name;
    /// The value of tt-metal's `DataFormat`.
    std::uint8_t code = 0;
};

/// One CB index on a set of cores. Indices that share a region have one entry each, at one address.
struct CircularBuffer {
    SourceLocation where;
    int index = 0;
    std::uint32_t address = 0;
    std::uint32_t total_size = 0;
    std::uint32_t page_size = 0;
    DataFormat data_format;
    std::uint32_t tile_height = 32;
    std::uint32_t tile_width = 32;
    std::uint32_t tile_faces = 4;
    std::uint32_t tile_bytes = 0;
    /// The L1 buffer that it is laid over, or empty.
    std::string buffer;
    std::vector<LogicalCoord> cores;
};

struct Semaphore {
    int id = 0;
    std::uint32_t initial_value = 0;
    std::vector<LogicalCoord> cores;
};

struct MeasureWindow {
    Cycle warmup_cycles = 0;
    Cycle window_cycles = 0;
};

/// What a host tells observers about a launch: what it has put where, and when to stop.
struct LaunchSetup {
    std::string file;
    std::string title;
    ChipSpec chip;
    /// The kernels are tt-metal's own builds, so advice must not speak of a scenario's keys.
    bool from_tt_metal = false;
    std::optional<MeasureWindow> measure;
    /// A run that is not over by then is stopped and reported as stuck.
    Cycle max_cycles = 0;
    /// The codes of the findings that the user accepts, and where that is said.
    std::vector<std::string> allowed_findings;
    SourceLocation allowed_findings_where;

    /// The core that is each L1 bank.
    std::vector<LogicalCoord> l1_banks;
    std::vector<Buffer> buffers;
    std::vector<CircularBuffer> cbs;
    std::vector<Semaphore> semaphores;
};

}  // namespace stripesim
