#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/niu/transfer.hpp"
#include "sim/replay/call_kind.hpp"

namespace stripesim {

/// One record of tt-metal's NoC profiler.
struct TraceRecord {
    /// Empty on a zone's record.
    std::string type;
    CallKind kind = CallKind::software;
    std::string zone;
    /// From the first record of the trace.
    Cycle timestamp = 0;
    int noc = 0;
    std::optional<int> vc;
    std::optional<NocCoord> remote;
    std::optional<Rectangle> multicast;
    std::uint32_t bytes = 0;
    /// Whether the profiler emptied its buffer between this record and the next.
    bool profiler_flushed = false;
    /// Its place in the file, from 1, for messages.
    std::size_t number = 0;
};

/// The records of one RISC, in time order.
struct RiscTrace {
    NocCoord tile;
    Processor processor = Processor::brisc;
    std::vector<TraceRecord> records;
};

struct Trace {
    std::string file;
    std::vector<RiscTrace> riscs;
    /// From the first record to the last.
    Cycle cycles = 0;
};

/// Reads a trace of either the 2024 or the 2026 form. Throws `InputError`.
Trace read_trace(const std::filesystem::path& file);
Trace parse_trace(std::string_view json, const std::string& file);

}  // namespace stripesim
