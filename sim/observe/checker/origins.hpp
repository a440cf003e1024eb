#pragma once

#include <vector>

#include "models/riscv/origin.hpp"
#include "sim/machine/launch_setup.hpp"
#include "sim/observe/findings/launched_risc.hpp"

namespace stripesim {

/// Regions below this number are the circular buffers, by index. The program's buffers follow.
inline constexpr std::uint32_t first_buffer_region = 64;

/// Marks the pointers that a RISC starts with, so that the checker knows what each access was meant for even
/// when it lands in the region next door.
struct PointerOrigins {
    /// By word. The circular buffers' pointers are here.
    std::vector<Origin> local_ram;
    /// By word from this address: the runtime arguments that are a buffer's address.
    std::uint32_t arguments_address = 0;
    std::vector<Origin> arguments;
};

PointerOrigins initial_origins(const LaunchSetup& setup, const LaunchedRisc& risc);

}  // namespace stripesim
