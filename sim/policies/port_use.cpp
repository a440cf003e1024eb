#include "sim/policies/port_use.hpp"

namespace stripesim {

PortUse::PortUse(const FloorPlan& plan, int noc)
    : plan_(plan), noc_(noc), routes_(plan.width(), plan.height(), noc), streams_(index(banks(), 0)) {}

std::size_t PortUse::index(int bank, int port) const {
    const int position = bank * ports() + port;
    return static_cast<std::size_t>(position);
}

NocCoord PortUse::tile(int bank, int port) const {
    return plan_.banks()[static_cast<std::size_t>(bank)].ports[static_cast<std::size_t>(port)];
}

int PortUse::response_hops(int bank, int port, NocCoord core) const {
    return routes_.hops(tile(bank, port), core);
}

void PortUse::add_stream(int bank, int port) {
    if (streams_[index(bank, port)]++ == 0) in_use_.push_back({bank, port, tile(bank, port)});
}

}  // namespace stripesim
