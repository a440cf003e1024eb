#pragma once

#include "sim/observe/analysis/bottleneck.hpp"
#include "sim/observe/analysis/compute_pace.hpp"
#include "sim/observe/analysis/pace_setter.hpp"
#include "sim/observe/analysis/resources.hpp"

namespace stripesim {

/// Each puts one kind of limit into words.
Bottleneck explain_resource(const Resource& resource, const Launch& launch);
Bottleneck explain_compute(const ComputePace& pace, const Launch& whole);
Bottleneck explain_issue(const PaceSetter& pace);
Bottleneck explain_latency(const PaceSetter& pace);
/// The latency of multicasts that each wait for their path.
Bottleneck explain_reserving(const PaceSetter& pace);
/// The latency of RISCs that hand work to each other, when even the busiest mostly waits for its turn.
Bottleneck explain_turns(const PaceSetter& pace);

/// Names the camping behind a full resource, and its cure.
void add_camping(Bottleneck& limit, const Camping& camping, const Launch& launch);

}  // namespace stripesim
