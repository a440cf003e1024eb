#pragma once

#include "models/chip/host.hpp"
#include "sim/machine/binary.hpp"
#include "sim/scenario/place/program.hpp"

// What tt-metal's firmware does before a kernel. A scenario's host does it from outside, so it takes no time.
namespace stripesim {

/// Gives the semaphores their initial values. A core without a kernel may have them too.
void write_semaphores(Host& host, const Program& program);

/// Clears what an earlier launch left in the registers and counts that a core's RISCs share.
void prepare_core(Host& host, LogicalCoord core);

/// Writes one RISC's code, arguments, globals, bank tables and view of the circular buffers.
void load_risc(Host& host, const Program& program, const Kernel& kernel, const KernelCore& core,
               const Binary& binary);

}  // namespace stripesim
