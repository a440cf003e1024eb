#include "sim/observe/analysis/shared_rows.hpp"

#include <fmt/core.h>

#include <set>

#include "sim/observe/launch.hpp"

namespace stripesim {

SharedRows find_shared_rows(const Launch& launch) {
    SharedRows shared;
    std::set<std::pair<NocCoord, NocCoord>> pairs;
    const auto& endpoints = launch.loads.endpoints;
    for (auto a = endpoints.begin(); a != endpoints.end(); ++a) {
        for (auto b = a + 1; b != endpoints.end(); ++b) {
            if (a->requests == 0 || b->requests == 0 || a->noc != b->noc || a->tile.y != b->tile.y) continue;
            if (pairs.empty()) {
                shared.first =
                    fmt::format("first: ports {} and {} on row {}", launch.map.endpoint_name(a->tile),
                                launch.map.endpoint_name(b->tile), a->tile.y);
            }
            pairs.emplace(a->tile, b->tile);
        }
    }
    shared.count = static_cast<int>(pairs.size());
    return shared;
}

}  // namespace stripesim
