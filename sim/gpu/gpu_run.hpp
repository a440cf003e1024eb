#pragma once

#include <cmath>

#include "models/gpu/device.hpp"
#include "sim/gpu/gpu.hpp"
#include "sim/gpu/gpu_chip.hpp"
#include "sim/input/scenario.hpp"
#include "sim/observe/finding.hpp"

namespace stripesim {

/// A stream or a tile, as the scenario names it.
struct GpuLabel {
    std::string name;
    SourceLocation where;
};

/// The accesses of one direction, and the bytes that they asked for.
struct GpuTraffic {
    std::uint64_t requests = 0;
    std::uint64_t bytes = 0;
};

/// A scenario for a GPU, with its result.
struct GpuRun {
    std::string title;
    std::string file;
    std::vector<std::pair<std::string, std::string>> params;
    GpuChip chip;
    gpu::Workload workload;
    std::vector<GpuLabel> stream_labels;
    std::vector<GpuLabel> tile_labels;

    gpu::Counts counts;
    /// Its `kind` is `channel`, `bank`, `issue` or `latency`.
    BottleneckSummary bottleneck;
    std::vector<Finding> findings;

    Cycle cycles() const { return static_cast<Cycle>(std::ceil(counts.timing.cycles)); }
    double ns() const { return counts.timing.cycles / chip.spec.cycles_per_ns(); }
    /// The share of the run that so many cycles are.
    double share(double cycles) const { return cycles > 0 ? cycles / counts.timing.cycles : 0; }
    bool uses_global_memory() const { return counts.channels_used() > 0; }
    /// That of global memory, so that a trip through shared memory earns nothing; or if there is none, that
    /// of shared memory, whose requests are instructions.
    GpuTraffic traffic(bool written) const;
    double gbps() const;
    /// Those that global memory moved and that nothing asked for.
    std::uint64_t wasted_bytes() const;
    std::uint64_t messages() const;

    bool fits_registers(std::size_t tile) const;
    bool fits_local_memory(std::size_t tile) const;
};

/// These throw `InputError`.

GpuChip gpu_chip_of(const Scenario& scenario);

GpuRun run_gpu_scenario(const Scenario& scenario);

}  // namespace stripesim
