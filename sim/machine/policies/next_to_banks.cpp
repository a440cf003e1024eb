#include "sim/machine/policies/next_to_banks.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

namespace stripesim {

std::vector<LogicalCoord> cores_next_to_banks(const FloorPlan& plan, const std::vector<BankOnNoc>& readers) {
    std::vector<LogicalCoord> free;
    for (int y = 0; y < plan.kernel_height(); ++y) {
        for (int x = 0; x < plan.kernel_width(); ++x) free.push_back({x, y});
    }
    std::map<NocCoord, int> rows;
    std::vector<LogicalCoord> cores;
    for (const auto [bank, noc] : readers) {
        const auto port = static_cast<std::size_t>(plan.table_port("tt-metal", bank, noc));
        const NocCoord endpoint = plan.banks()[static_cast<std::size_t>(bank)].ports[port];
        const auto row = rows.find(endpoint);
        const auto nearest = std::ranges::min_element(free, {}, [&](LogicalCoord core) {
            const NocCoord tile = plan.to_noc(core);
            const int to_the_right = (tile.x - endpoint.x + plan.width()) % plan.width();
            return row == rows.end() ? std::pair(to_the_right, std::abs(tile.y - endpoint.y))
                                     : std::pair(std::abs(tile.y - row->second), to_the_right);
        });
        rows.try_emplace(endpoint, plan.to_noc(*nearest).y);
        cores.push_back(*nearest);
        free.erase(nearest);
    }
    return cores;
}

}  // namespace stripesim
