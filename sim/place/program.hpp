#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/chip/chip_spec.hpp"
#include "models/clock/cycle.hpp"
#include "sim/place/buffer.hpp"
#include "sim/place/kernel.hpp"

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

/// Why a card would refuse to launch the program. It is reported as a kernel error, and nothing runs.
struct LaunchFault {
    std::string code;
    std::string message;
    SourceLocation where;
    LogicalCoord core;
};

/// A scenario with everything decided: no expression, policy or default is left.
struct Program {
    std::string file;
    std::string title;
    /// Each param's value as `--set` would take it, in the order of the file.
    std::vector<std::pair<std::string, std::string>> params;
    ChipSpec chip;
    /// The words of an interleaved buffer's `TensorAccessorArgs`: 2, or 1 as before March 2026.
    int accessor_words = 2;
    std::optional<MeasureWindow> measure;
    /// A run that is not over by then is stopped and reported as stuck.
    Cycle max_cycles = 0;
    /// The codes of the findings that the scenario accepts, and where it says so.
    std::vector<std::string> allowed_findings;
    SourceLocation allowed_findings_where;

    /// The core that is each L1 bank.
    std::vector<LogicalCoord> l1_banks;
    std::vector<Buffer> buffers;
    std::vector<CircularBuffer> cbs;
    std::vector<Semaphore> semaphores;
    std::vector<Kernel> kernels;

    std::optional<LaunchFault> launch_fault;
};

}  // namespace stripesim
