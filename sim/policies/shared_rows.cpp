#include "sim/policies/shared_rows.hpp"

#include <algorithm>
#include <set>

namespace stripesim {

SharedRows find_shared_rows(std::span<const PortUse> nocs) {
    SharedRows shared;
    std::set<std::pair<NocCoord, NocCoord>> pairs;
    for (const PortUse& use : nocs) {
        const auto& endpoints = use.in_use();
        for (auto a = endpoints.begin(); a != endpoints.end(); ++a) {
            for (auto b = a + 1; b != endpoints.end(); ++b) {
                if (a->tile.y != b->tile.y || a->tile == b->tile) continue;
                pairs.insert(std::minmax(a->tile, b->tile));
                if (!shared.first) shared.first = {*a, *b};
            }
        }
    }
    shared.count = static_cast<int>(pairs.size());
    return shared;
}

}  // namespace stripesim
