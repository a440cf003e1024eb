#pragma once

#include <set>
#include <string>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// Zones, waits, transfers and bandwidth in the Trace Event format, which Perfetto opens.
/// The launch must have its timelines.
std::string perfetto_trace(const Launch& launch);

/// The same for a program's launches, laid end to end.
class PerfettoTrace {
public:
    explicit PerfettoTrace(std::string title);

    /// Adds a slice of this name for the whole launch, and unless the trace is full, all that happened in it.
    void append(const Launch& launch, const std::string& name);
    bool is_full() const;
    std::string text() const;

private:
    std::string title_;
    std::string events_;
    /// The processes and threads.
    std::set<int> named_;
    Cycle end_ = 0;
};

}  // namespace stripesim
