#include "sim/machine/policies/port_use.hpp"

#include <algorithm>

#include "sim/machine/policies/endpoint_errata.hpp"

namespace stripesim {

PortUse::PortUse(const FloorPlan& plan, int noc)
    : plan_(plan), noc_(noc), routes_(plan.width(), plan.height(), noc), streams_(index(banks(), 0)) {
    for (int bank = 0; bank < banks(); ++bank) {
        std::vector<int>& open = open_ports_.emplace_back();
        for (int port = 0; port < ports(); ++port) open.push_back(port);
        for (int port = 0; port < ports(); ++port) {
            if (noc == 1 && firmware_reads(plan, bank, port)) close_port(bank, port);
        }
    }
}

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

int PortUse::usual_port(int bank) const {
    const int port = plan_.table_port("tt-metal", bank, noc_);
    return std::ranges::count(open_ports(bank), port) > 0 ? port : open_ports(bank).front();
}

void PortUse::close_port(int bank, int port) {
    std::vector<int>& open = open_ports_[static_cast<std::size_t>(bank)];
    if (open.size() > 1) std::erase(open, port);
}

NocPorts::NocPorts(const FloorPlan& plan) : uses_{PortUse(plan, 0), PortUse(plan, 1)} {}

void NocPorts::take(int noc, int bank, int port) {
    if (on(noc).plan().spec().endpoint_errata)
        uses_[static_cast<std::size_t>(1 - noc)].close_port(bank, port);
}

void NocPorts::reserve(int noc) {
    for (int bank = 0; bank < on(noc).banks(); ++bank) take(noc, bank, on(noc).usual_port(bank));
}

}  // namespace stripesim
