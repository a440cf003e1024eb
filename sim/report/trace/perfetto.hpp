#pragma once

#include <memory>
#include <set>
#include <string>

#include "sim/observe/launch.hpp"
#include "sim/report/trace/trace_format.hpp"
#include "sim/report/trace/trace_writer.hpp"

namespace stripesim {

/// Zones, waits, transfers and bandwidth, for Perfetto. The launch must have its timelines.
std::string perfetto_trace(const Launch& launch, TraceFormat format);

/// The same for a program's launches, laid end to end.
class PerfettoTrace {
public:
    PerfettoTrace(const std::string& title, TraceFormat format);

    /// Adds a slice of this name for the whole launch, and unless the trace is full, all that happened in it.
    void append(const Launch& launch, const std::string& name);
    bool is_full() const;
    std::string text() const { return writer_->text(); }

private:
    std::unique_ptr<TraceWriter> writer_;
    /// The processes and threads.
    std::set<int> named_;
    Cycle end_ = 0;
};

}  // namespace stripesim
