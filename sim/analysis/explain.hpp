#pragma once

#include "sim/analysis/bottleneck.hpp"
#include "sim/analysis/flow_totals.hpp"
#include "sim/analysis/resources.hpp"

namespace stripesim {

/// Each puts one kind of limit into words. `own` is the traffic of that RISC.
Bottleneck explain_resource(const Resource& resource, const Result& result, const ChipMap& map);
Bottleneck explain_issue(const RiscResult& risc, double share, const FlowTotals& own);
Bottleneck explain_latency(const RiscResult& risc, double share, const FlowTotals& own);
/// The latency of RISCs that hand work to each other, when even the busiest mostly waits for its turn.
Bottleneck explain_turns(const RiscResult& risc, double share);

}  // namespace stripesim
