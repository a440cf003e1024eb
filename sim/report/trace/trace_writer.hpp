#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace stripesim {

struct TraceThread {
    int process = 0;
    /// No thread has the number of a process or of another's thread.
    int thread = 0;
};

/// Its times are whole nanoseconds, as Perfetto keeps them.
struct TraceSlice {
    const char* category = "";
    std::string name;
    std::int64_t start = 0;
    std::int64_t end = 0;
    std::vector<std::pair<const char*, std::variant<std::uint64_t, std::string>>> arguments = {};
};

/// Writes events in one of the formats. A process or a thread is named before its first event.
class TraceWriter {
public:
    virtual ~TraceWriter() = default;

    virtual void name_process(int process, const std::string& name) = 0;
    virtual void name_thread(TraceThread thread, const std::string& name) = 0;
    /// They must nest, and start after the thread's earlier ones have ended.
    virtual void nested(TraceThread thread, std::vector<TraceSlice> slices) = 0;
    /// It may overlap others, and must not start before them.
    virtual void overlapping(TraceThread thread, std::uint64_t id, const TraceSlice& slice) = 0;
    virtual void instant(TraceThread thread, const TraceSlice& slice) = 0;
    virtual void bandwidth(int process, std::int64_t ns, double gbps) = 0;

    virtual std::size_t size() const = 0;
    virtual std::string text() const = 0;
};

std::unique_ptr<TraceWriter> json_trace_writer();
std::unique_ptr<TraceWriter> protobuf_trace_writer();

}  // namespace stripesim
