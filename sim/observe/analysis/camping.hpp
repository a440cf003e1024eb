#pragma once

#include "sim/observe/launch.hpp"

namespace stripesim {

/// Whether most cores' first, second, third... DRAM requests go to one bank each time. It goes by the order
/// of requests, since queues soon put cores out of step in time and so hide their own cause.
std::optional<Camping> find_camping(const Launch& launch);

}  // namespace stripesim
