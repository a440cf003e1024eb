#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/clock/cycle.hpp"
#include "models/floor_plan/coordinates.hpp"

namespace stripesim {

struct Launch;

enum class BottleneckKind { endpoint, link, channel, request_rate, issue, latency, compute };

std::string_view name_of(BottleneckKind kind);

/// What sets the pace of a run.
struct Bottleneck {
    BottleneckKind kind = BottleneckKind::issue;
    std::string where;
    /// The share of the time for which a resource or a compute kernel was busy, or a RISC ran (`issue`) or
    /// waited (`latency`).
    double load = 0;
    /// A sentence that gives the place, the load and who shares it.
    std::string sentence;
    /// A sentence on what to try.
    std::string advice;
    /// A sentence on the queues behind it, or on how much room the rest of the chip has. It may be empty.
    std::string evidence = {};
    /// Its place on the floor plan: a link's two ends, a bank's ports, or one tile. A channel is on both
    /// NoCs.
    std::vector<NocCoord> tiles = {};
    std::optional<int> noc = {};
};

/// A stretch of a launch with one kind of limit.
struct Phase {
    Cycle start = 0;
    Cycle end = 0;
    Bottleneck bottleneck;
};

/// Many cores ask one DRAM bank at a time.
struct Camping {
    int cores = 0;
    bool reading = true;
    /// The share of their requests that go to the bank which most of them ask at that step.
    double share = 0;
    /// The bank, if they stay on one. Otherwise they walk the banks in step.
    std::optional<int> bank;
};

/// The least times that the chip's DRAM pins and its math units allow, if all of them share the work evenly.
struct Roofline {
    double dram_ns = 0;
    double math_ns = 0;

    double ns() const { return dram_ns > math_ns ? dram_ns : math_ns; }
    const char* roof() const { return dram_ns > math_ns ? "DRAM" : "math"; }
};

/// Fills in the launch's `bottleneck`, `phases` and `camping`.
void find_bottlenecks(Launch& launch);

/// Nothing if the launch used neither DRAM nor a math unit.
std::optional<Roofline> find_roofline(const Launch& launch);

}  // namespace stripesim
