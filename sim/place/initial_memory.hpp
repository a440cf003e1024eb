#pragma once

#include <cstdint>
#include <span>

#include "models/memory/sparse_memory.hpp"
#include "sim/place/program.hpp"

namespace stripesim {

/// What a DRAM group holds before the run, by address in the group. The program must outlive the result.
SparseMemory::InitialContents initial_dram(const Program& program, int group);

/// Writes the pages of the L1 buffers that lie in this core. The rest of `l1` must be zeros, and is not
/// touched.
void load_l1_buffers(const Program& program, LogicalCoord core, std::span<std::uint8_t> l1);

}  // namespace stripesim
