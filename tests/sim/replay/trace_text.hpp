#pragma once

#include <fmt/core.h>

#include <string>

#include "models/clock/cycle.hpp"
#include "models/floor_plan/coordinates.hpp"
#include "sim/presets/presets.hpp"
#include "sim/replay/replay.hpp"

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

    TraceText& noc(int noc) {
        noc_ = noc;
        return *this;
    }

    /// `gap` is the time until the next record. `more` is further fields, each after a comma.
    TraceText& call(const std::string& type, Cycle gap, NocCoord remote = {-1, -1}, int bytes = 0,
                    const std::string& more = "") {
        return add(fmt::format(R"("type":"{}","noc":"NOC_{}","vc":-1,"dx":{},"dy":{},"num_bytes":{}{})", type,
                               noc_, remote.x, remote.y, bytes, more),
                   gap);
    }

    TraceText& multicast(Rectangle to, int bytes, const std::string& type = "WRITE_MULTICAST") {
        return call(type, 60, {-1, -1}, bytes,
                    fmt::format(R"(,"mcast_start_x":{},"mcast_start_y":{},"mcast_end_x":{},"mcast_end_y":{})",
                                to.start.x, to.start.y, to.end.x, to.end.y));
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
    int noc_ = 0;
};

inline Launch replayed(const std::string& json, const char* chip = "p150", const ReplayOptions& options = {},
                       const Settings& settings = {}) {
    return replay(parse_trace(json, "trace.json"), load_chip(chip, settings), options);
}

inline std::string replay_refusal(const std::string& json, const char* chip = "p150",
                                  const ReplayOptions& options = {}) {
    try {
        replayed(json, chip, options);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

}  // namespace stripesim::test
