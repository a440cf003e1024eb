#pragma once

#include <array>
#include <string>
#include <vector>

#include "models/chip/chip_spec.hpp"
#include "models/floor_plan/floor_plan.hpp"
#include "models/noc/routes.hpp"
#include "sim/observe/traffic.hpp"

namespace stripesim {

/// A chip's floor plan and routes, and the names by which users know its parts.
class ChipMap {
public:
    explicit ChipMap(const ChipSpec& chip);

    const FloorPlan& plan() const { return plan_; }
    const Routes& routes(int noc) const { return routes_.at(static_cast<std::size_t>(noc)); }
    bool is_endpoint(NocCoord tile) const { return plan_.kind(tile) == TileKind::dram; }

    /// The links that a flow's payload crosses, and the hops that it makes to its furthest receiver.
    std::vector<Link> payload_route(const Flow& flow) const;
    int payload_hops(const Flow& flow) const;

    /// The first of the banks in a DRAM group; nothing if the group is fused off.
    std::optional<int> bank_of(int group) const;
    /// `bank.port`, such as `4.0`.
    std::string endpoint_name(NocCoord tile) const;
    /// `port 4.0`, or `core (3,4)` in logical coordinates.
    std::string tile_name(NocCoord tile) const;
    /// `bank 3`, or `banks 0 and 1` where they share their endpoints and channels.
    std::string group_name(int group) const;

private:
    FloorPlan plan_;
    std::array<Routes, noc_count> routes_;
};

}  // namespace stripesim
