#pragma once

#include <cstdint>

namespace stripesim {

/// The RISC-V cores of a Tensix that run kernels. `trisc` stands in for the three compute cores.
enum class Processor : std::uint8_t { brisc, ncrisc, trisc };

inline constexpr int processor_count = 3;

}  // namespace stripesim
