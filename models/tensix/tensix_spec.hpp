#pragma once

#include <cstdint>

#include "models/coprocessor/coprocessor_spec.hpp"

namespace stripesim {

struct TensixSpec {
    std::uint32_t l1_bytes = 0;
    std::uint32_t l1_alignment = 0;
    std::uint32_t local_ram_bytes = 0;
    /// What tt-metal's firmware keeps of BRISC's or NCRISC's local RAM.
    std::uint32_t firmware_local_bytes = 0;
    int circular_buffers = 0;
    int semaphores = 0;
    std::uint32_t zeros_base = 0;
    std::uint32_t firmware_end = 0;
    std::uint32_t first_free_address = 0;
    /// The first of the six registers that say where the cores start.
    std::uint32_t reset_pc_registers = 0xFFB12228;
    CoprocessorSpec coprocessor;
};

}  // namespace stripesim
