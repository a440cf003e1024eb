#include "models/noc/path_reservations.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace stripesim {
namespace {

bool share_an_output(const MulticastTree& a, const MulticastTree& b) {
    return std::inner_product(a.outputs.begin(), a.outputs.end(), b.outputs.begin(), 0, std::bit_or{},
                              std::bit_and{}) != 0;
}

}  // namespace

std::vector<PathReservations::Holder>::iterator PathReservations::find(const MulticastTree& tree,
                                                                       std::uint8_t vc) {
    return std::ranges::find_if(
        holders_, [&](const Holder& holder) { return holder.tree == &tree && holder.vc == vc; });
}

bool PathReservations::try_hold(const MulticastTree& tree, std::uint8_t vc) {
    if (const auto own = find(tree, vc); own != holders_.end()) {
        ++own->holds;
        return true;
    }
    const auto in_the_way = [&](const Holder& holder) {
        return holder.vc == vc && share_an_output(*holder.tree, tree);
    };
    if (std::ranges::any_of(holders_, in_the_way)) return false;
    holders_.push_back({&tree, vc, 1});
    return true;
}

void PathReservations::release(const MulticastTree& tree, std::uint8_t vc) {
    if (const auto own = find(tree, vc); --own->holds == 0) holders_.erase(own);
}

}  // namespace stripesim
