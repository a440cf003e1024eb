#pragma once

#include <fmt/core.h>

#include <string>

#include "models/clock/cycle.hpp"
#include "models/floor_plan/coordinates.hpp"

namespace stripesim::test {

/// Writes a trace as the profiler of 2026 would.
class TraceText {
public:
    /// The RISC that the next records come from. Its kernel starts at `start`.
    TraceText& risc(const std::string& processor, NocCoord tile, Cycle start = 0) {
        caller_ = fmt::format(R"("proc":"{}","sx":{},"sy":{})", processor, tile.x, tile.y);
        now_ = 1'000'000 + start;
        return add(fmt::format(R"("zone":"{}-KERNEL","zone_phase":"ZONE_START")", processor), 50);
    }

    /// `gap` is the time until the next record.
    TraceText& call(const std::string& type, Cycle gap, NocCoord remote = {-1, -1}, int bytes = 0) {
        return add(fmt::format(R"("type":"{}","noc":"NOC_0","vc":-1,"dx":{},"dy":{},"num_bytes":{})", type,
                               remote.x, remote.y, bytes),
                   gap);
    }

    TraceText& read_barrier(Cycle wait) {
        return call("READ_BARRIER_START", wait).call("READ_BARRIER_END", 60);
    }
    TraceText& end() { return add(R"("zone":"KERNEL","zone_phase":"ZONE_END")", 0); }

    std::string json() const { return "[" + records_ + "\n]\n"; }

private:
    TraceText& add(const std::string& fields, Cycle gap) {
        records_ +=
            fmt::format("{}\n{{{},{},\"timestamp\":{}}}", records_.empty() ? "" : ",", caller_, fields, now_);
        now_ += gap;
        return *this;
    }

    std::string records_;
    std::string caller_;
    Cycle now_ = 0;
};

}  // namespace stripesim::test
