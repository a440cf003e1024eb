#pragma once

#include <cstdint>

namespace stripesim {

/// The RISC-V cores of a Tensix: two that move data, and the three that drive its coprocessor.
enum class Processor : std::uint8_t { brisc, ncrisc, trisc0, trisc1, trisc2 };

inline constexpr int processor_count = 5;

constexpr bool is_trisc(Processor processor) { return processor >= Processor::trisc0; }

/// Each TRISC drives the coprocessor's thread of the same number.
constexpr std::uint32_t thread_of(Processor processor) {
    return static_cast<std::uint32_t>(processor) - static_cast<std::uint32_t>(Processor::trisc0);
}
constexpr Processor trisc(std::uint32_t thread) {
    return static_cast<Processor>(static_cast<std::uint32_t>(Processor::trisc0) + thread);
}

}  // namespace stripesim
