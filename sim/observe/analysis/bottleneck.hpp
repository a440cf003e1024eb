#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/floor_plan/coordinates.hpp"

namespace stripesim {

struct Launch;

enum class BottleneckKind { endpoint, link, channel, request_rate, issue, latency };

std::string_view name_of(BottleneckKind kind);

/// What sets the pace of a run.
struct Bottleneck {
    BottleneckKind kind = BottleneckKind::issue;
    std::string where;
    /// The share of the time for which a resource was busy, or a RISC ran (`issue`) or waited (`latency`).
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

Bottleneck find_bottleneck(const Launch& launch);

}  // namespace stripesim
