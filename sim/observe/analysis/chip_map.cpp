#include "sim/observe/analysis/chip_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/observe/names.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {

ChipMap::ChipMap(const ChipSpec& chip)
    : plan_(chip.floor_plan),
      routes_{Routes(plan_.width(), plan_.height(), 0), Routes(plan_.width(), plan_.height(), 1)} {}

std::vector<Link> ChipMap::payload_route(const Flow& flow) const {
    const Routes& noc = routes(flow.noc);
    if (flow.multicast) return noc.multicast_tree(flow.local, *flow.multicast);
    return flow.kind == TransferKind::read ? noc.route(flow.remote, flow.local)
                                           : noc.route(flow.local, flow.remote);
}

int ChipMap::payload_hops(const Flow& flow) const {
    if (flow.multicast) return routes(flow.noc).hops(flow.local, flow.multicast->end);
    return static_cast<int>(payload_route(flow).size());
}

std::optional<int> ChipMap::bank_of(int group) const {
    const auto& banks = plan_.banks();
    const auto bank = std::ranges::find(banks, group, &DramBank::group);
    if (bank == banks.end()) return std::nullopt;
    return static_cast<int>(bank - banks.begin());
}

std::string ChipMap::endpoint_name(NocCoord tile) const {
    const auto& banks = plan_.banks();
    for (std::size_t bank = 0; bank < banks.size(); ++bank) {
        const auto& ports = banks[bank].ports;
        const auto port = std::ranges::find(ports, tile);
        if (port != ports.end()) return fmt::format("{}.{}", bank, port - ports.begin());
    }
    return name_of(tile);
}

std::string ChipMap::tile_name(NocCoord tile) const {
    if (is_endpoint(tile)) return "port " + endpoint_name(tile);
    const auto core = plan_.to_logical(tile);
    return core ? "core " + name_of(*core) : "tile " + name_of(tile);
}

std::string ChipMap::group_name(int group) const {
    std::vector<std::string> numbers;
    for (std::size_t bank = 0; bank < plan_.banks().size(); ++bank) {
        if (plan_.banks()[bank].group == group) numbers.push_back(std::to_string(bank));
    }
    return (numbers.size() == 1 ? "bank " : "banks ") + listed(numbers);
}

}  // namespace stripesim
