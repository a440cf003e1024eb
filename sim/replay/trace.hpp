#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/niu/transfer.hpp"
#include "sim/replay/call_kind.hpp"

namespace stripesim {

/// The profiler rounds a size up to whole chunks, and counts them in one byte.
inline constexpr std::uint32_t profiler_chunk_bytes = 32;
inline constexpr std::uint32_t saturated_bytes = 255 * profiler_chunk_bytes;

/// One record of tt-metal's NoC profiler.
struct TraceRecord {
    /// Empty on a zone's record.
    std::string type;
    CallType call;
    std::string zone;
    /// From the first record of the trace.
    Cycle timestamp = 0;
    int noc = 0;
    std::optional<int> vc;
    std::optional<NocCoord> remote;
    std::optional<Rectangle> multicast;
    std::uint32_t bytes = 0;
    /// Whether the size was recorded as `saturated_bytes`, and so may be any more.
    bool saturated = false;
    /// Whether its call can move no more than a packet.
    bool one_packet = false;
    /// Where in its own L1 it reads or writes. Only the profiler's debug mode records it.
    std::optional<std::uint32_t> local_address;
    /// For a wait on one transaction id: how many of the latest transfers it does not wait for, if the file
    /// says, and the position among the RISC's records of the first of those, if there is one.
    std::optional<std::size_t> left_in_flight;
    std::optional<std::size_t> awaits_before;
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

[[noreturn]] void refuse_record(const Trace& trace, const TraceRecord& record, const std::string& cause);

}  // namespace stripesim
