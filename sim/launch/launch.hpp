#pragma once

#include <cstdint>
#include <span>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/compile/binary.hpp"
#include "sim/place/program.hpp"

namespace stripesim {

/// The memories that one RISC sees, each from its first byte.
struct RiscMemory {
    std::span<std::uint8_t> l1;
    std::span<std::uint8_t> local_ram;
};

/// Gives a core's semaphores their initial values. A core without a kernel may have them too.
void load_semaphores(const Program& program, LogicalCoord core, std::span<std::uint8_t> l1);

/// Does for one RISC what firmware would: writes its code, arguments, globals, bank tables and view of the
/// circular buffers into zeroed memory. The RISC then starts at `binary.entry()` with any register values.
void load_risc(const Program& program, const FloorPlan& floor_plan, const Kernel& kernel,
               const KernelCore& core, const Binary& binary, RiscMemory memory);

}  // namespace stripesim
