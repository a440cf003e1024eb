#pragma once

#include <vector>

#include "models/riscv/origin.hpp"
#include "sim/machine/launch_setup.hpp"
#include "sim/observe/findings/launched_risc.hpp"

namespace stripesim {

/// Regions below the first of these are the circular buffers, by index. The program's buffers come last.
inline constexpr std::uint32_t arguments_region = 64;
inline constexpr std::uint32_t common_arguments_region = 65;
inline constexpr std::uint32_t semaphores_region = 66;
inline constexpr std::uint32_t first_buffer_region = 67;

/// Marks the pointers that a RISC starts with, so that the checker knows what each access was meant for even
/// when it lands in the region next door.
struct PointerOrigins {
    /// By word. The pointers to the circular buffers, the arguments and the semaphores are here.
    std::vector<Origin> local_ram;
    /// By word from this address: the runtime arguments that are a buffer's address.
    std::uint32_t arguments_address = 0;
    std::vector<Origin> arguments;
};

PointerOrigins initial_origins(const LaunchSetup& setup, const LaunchedRisc& risc);

}  // namespace stripesim
