#pragma once

#include <cstdint>

namespace stripesim {

/// Which design of Tensix a chip has. It settles what instructions mean and where registers lie, never a
/// time.
enum class Generation : std::uint8_t { wormhole, blackhole };

}  // namespace stripesim
