#pragma once

#include <cstdint>

namespace stripesim {

/// The RISC-V cores of a Tensix: two that move data, and the three that drive its coprocessor.
enum class Processor : std::uint8_t { brisc, ncrisc, trisc0, trisc1, trisc2 };

inline constexpr int processor_count = 5;

}  // namespace stripesim
