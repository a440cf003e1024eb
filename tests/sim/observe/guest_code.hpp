#pragma once

#include <cstdint>
#include <span>

#include "sim/observe/launch.hpp"

namespace stripesim::test {

/// Turns any bytes into machine code that drives the NIUs, circular buffers and semaphores, or does nonsense,
/// and runs it for a short while on both RISCs of two cores.
Launch run_guest_code(std::span<const std::uint8_t> bytes, bool check = true);

}  // namespace stripesim::test
