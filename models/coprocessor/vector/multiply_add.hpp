#pragma once

#include <cstdint>

#include "models/coprocessor/vector/lanes.hpp"

namespace stripesim::coprocessor::sfpu {

/// `a * b + c` in FP32, as each chip does it (tt-isa-documentation, Miscellaneous/FMA). The product keeps
/// only three bits more than FP32 has, there are no denormals, and Wormhole has no negative zero and no one
/// NaN.
std::uint32_t multiply_add(std::uint32_t a, std::uint32_t b, std::uint32_t c, bool is_blackhole);

/// The same for all lanes, and faster.
Lanes multiply_add(const Lanes& a, const Lanes& b, const Lanes& c, bool is_blackhole);

}  // namespace stripesim::coprocessor::sfpu
