#pragma once

#include <cstdint>
#include <limits>

namespace stripesim {

/// A time or a span in cycles of the clock that the routers, NIUs and Tensix tiles share (AICLK).
using Cycle = std::int64_t;

inline constexpr Cycle never = std::numeric_limits<Cycle>::max();

}  // namespace stripesim
