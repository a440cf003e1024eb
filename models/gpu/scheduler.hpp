#pragma once

#include <functional>

#include "models/gpu/global_memory.hpp"
#include "models/gpu/stream.hpp"

namespace stripesim::gpu {

/// An instruction or a message, as a compute unit's port to one of the memories sees it.
struct Operation {
    Memory memory = Memory::global;
    /// For how long it holds the port. Its requests leave at the end.
    double cycles = 0;
    std::vector<std::uint64_t> requests = {};
    bool write = false;
    /// Whether it starts only once everything before it in its job is complete.
    bool waits = false;
};

/// What one wavefront does from its launch to its end.
using Job = std::vector<Operation>;

struct Timing {
    double cycles = 0;
    std::vector<ChannelLoad> channels;
    /// Of the compute unit that was busiest with each.
    double global_port_cycles = 0;
    double shared_port_cycles = 0;
};

/// Launches the jobs in order, dealt round the compute units, as places for wavefronts come free. `job` is
/// called once for each, at its launch.
Timing schedule(const GpuSpec& spec, std::size_t jobs, const std::function<Job(std::size_t)>& job);

}  // namespace stripesim::gpu
