#pragma once

#include "sim/gpu/gpu_run.hpp"

namespace stripesim {

inline const Names gpu_finding_codes{"illegal-tile", "misaligned", "shared-overflow"};

/// What would go wrong on a card. Both of these read the run's counts.
std::vector<Finding> find_gpu_faults(const GpuRun& run);

BottleneckSummary find_gpu_bottleneck(const GpuRun& run);

/// The busiest channel's requests over an even share of them: 1 is a perfect spread.
double channel_imbalance(const gpu::Counts& counts);

/// An imbalance past this is worth curing.
inline constexpr double most_even_imbalance = 1.25;

}  // namespace stripesim
