#pragma once

#include <cstdint>
#include <vector>

#include "models/floor_plan/floor_plan.hpp"
#include "models/noc/routes.hpp"

namespace stripesim {

/// Where each router copies one sender's multicast to one rectangle.
struct MulticastTree {
    /// For each tile, by `FloorPlan::index`, a bit for each `Side` that the packet leaves by.
    std::vector<std::uint8_t> outputs;
    int receivers = 0;
    /// Hops to the far end of the longest branch, whether or not a Tensix stands there.
    int depth = 0;
};

MulticastTree plan_multicast(const FloorPlan& floor_plan, const Routes& routes, NocCoord sender,
                             const Rectangle& rectangle, bool loopback);

}  // namespace stripesim
