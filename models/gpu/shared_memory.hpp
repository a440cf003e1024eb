#pragma once

#include "models/gpu/gpu_spec.hpp"
#include "models/gpu/stream.hpp"

namespace stripesim::gpu {

/// What instructions cost in shared memory. Each is served in phases, and a phase's degree is the most
/// different words that it asks of one bank.
struct Conflicts {
    std::uint64_t phases = 0;
    /// The sum of the phases' degrees. The memory serves one wavefront a cycle.
    std::uint64_t wavefronts = 0;
    /// Of the worst phase.
    int degree = 0;
    /// The bank that gave the first such phase its degree.
    int bank = 0;
    /// The words that each bank served.
    std::vector<std::uint64_t> bank_words = {};

    void add(const Conflicts& other);
};

Conflicts count_conflicts(const SharedMemorySpec& spec, const Instruction& instruction);

}  // namespace stripesim::gpu
