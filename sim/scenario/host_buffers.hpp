#pragma once

#include <vector>

#include "models/chip/host.hpp"
#include "sim/machine/launch_setup.hpp"

namespace stripesim {

/// Gives each buffer its first contents. One of zeros is left as it is, which on a new chip is zeros.
void write_buffers(Host& host, const LaunchSetup& setup);

/// The buffer's bytes as they are now, in page order.
std::vector<std::uint8_t> read_buffer(Host& host, const LaunchSetup& setup, const Buffer& buffer);

}  // namespace stripesim
