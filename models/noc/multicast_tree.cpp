#include "models/noc/multicast_tree.hpp"

#include <algorithm>

#include "models/noc/packet.hpp"

namespace stripesim {

MulticastTree plan_multicast(const FloorPlan& floor_plan, const Routes& routes, const MulticastReach& reach) {
    const auto& [sender, rectangle, loopback, excluded, opted_out] = reach;
    MulticastTree tree;
    tree.outputs.resize(static_cast<std::size_t>(floor_plan.tile_count()));
    for (const NocCoord tile : routes.tiles_in(rectangle)) {
        if (floor_plan.kind(tile) != TileKind::tensix || (tile == sender && !loopback)) continue;
        if ((excluded && excluded->holds(tile)) || std::ranges::count(opted_out, tile) > 0) continue;
        tree.outputs[floor_plan.index(tile)] = 1U << niu_side;
        ++tree.receivers;
    }

    const std::vector<Link> links = routes.multicast_tree(sender, rectangle);
    std::vector<int> depths(tree.outputs.size());
    for (const Link& link : links)
        depths[floor_plan.index(link.to)] = depths[floor_plan.index(link.from)] + 1;
    tree.depth = std::ranges::max(depths);

    // From the leaves inwards, so that a branch with no receiver on it carries nothing.
    for (auto link = links.rbegin(); link != links.rend(); ++link) {
        if (tree.outputs[floor_plan.index(link->to)] == 0) continue;
        const Side side = link->from.y == link->to.y ? x_side : y_side;
        tree.outputs[floor_plan.index(link->from)] |= static_cast<std::uint8_t>(1U << side);
    }
    if (tree.receivers == 0) tree.outputs[floor_plan.index(sender)] = 1U << niu_side;
    return tree;
}

}  // namespace stripesim
