#pragma once

#include <cstdint>
#include <optional>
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

/// Which tiles a multicast is for. Only the live Tensix among them receive it.
struct MulticastReach {
    NocCoord sender;
    Rectangle rectangle;
    bool loopback = false;
    std::optional<Quadrant> excluded = std::nullopt;
    /// The Tensix whose NIUs are set to take no broadcasts.
    std::vector<NocCoord> opted_out = {};

    auto operator<=>(const MulticastReach&) const = default;
};

/// One with no receiver leads back to the sender's NIU, which drops the packet.
MulticastTree plan_multicast(const FloorPlan& floor_plan, const Routes& routes, const MulticastReach& reach);

}  // namespace stripesim
