#pragma once

#include <vector>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// Some flows taken together. All but the counts are means over their requests.
struct FlowTotals {
    std::uint64_t requests = 0;
    std::uint64_t bytes = 0;
    double request_bytes = 0;
    double payload_hops = 0;
    /// Cycles from issue to completion, and an estimate of the same on an idle chip.
    double latency = 0;
    double idle_latency = 0;
    /// The part of that which the `latency` relief takes away.
    double avoidable_latency = 0;
};

/// The flows of each of the launch's RISCs, in their order.
std::vector<std::vector<Flow>> flows_by_risc(const Launch& launch);

FlowTotals total_flows(const std::vector<Flow>& flows, const Launch& launch);

}  // namespace stripesim
