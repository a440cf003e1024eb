#include "sim/observe/checker/endpoint_rules.hpp"

#include <fmt/core.h>

namespace stripesim {

EndpointRules::EndpointRules(const FloorPlan& plan, Findings& findings)
    : plan_(plan),
      findings_(findings),
      ledger_(plan),
      endpoints_(static_cast<std::size_t>(plan.tile_count())) {
    for (int number = 0; const DramBank& bank : plan.banks()) {
        for (int port = 0; const NocCoord tile : bank.ports) endpoints_[plan.index(tile)] = {number, port++};
        ++number;
    }
}

void EndpointRules::issued(const Site& site, const Transfer& transfer) {
    Endpoint& endpoint = endpoints_[plan_.index(transfer.remote)];
    if (endpoint.bank < 0 || transfer.multicast) return;
    const bool reading = transfer.kind == TransferKind::read;
    endpoint.by_noc[static_cast<std::size_t>(transfer.noc)] = site;
    (reading ? endpoint.read : endpoint.write) = site;
    const EndpointHazard hazard = ledger_.add(
        {endpoint.bank, endpoint.port, transfer.noc, reading, vc_bits(transfer.vc, transfer.static_vc)});
    if (hazard == EndpointHazard::mixed_vcs) {
        report_mixed_vcs(endpoint.bank);
    } else if (hazard != EndpointHazard::none) {
        report_shared(endpoint, hazard == EndpointHazard::firmware);
    }
}

/// It blames the NoC that has left tt-metal's port.
void EndpointRules::report_shared(const Endpoint& endpoint, bool with_firmware) {
    const int noc = endpoint.port == plan_.table_port("tt-metal", endpoint.bank, 1) && !with_firmware ? 0 : 1;
    const Site& site = endpoint.by_noc[static_cast<std::size_t>(noc)];
    const Site& other = endpoint.by_noc[static_cast<std::size_t>(1 - noc)];
    findings_.add(FindingCode::endpoint_shared, site, other, [&] {
        const std::string party =
            other ? fmt::format("the {} {}", other.call("transfer"), other.seen_from(site.risc))
                  : "the card's firmware";
        return Explanation{
            fmt::format(
                "{} uses port {} of DRAM bank {} on NoC {}, and {} uses it on NoC {}; an endpoint that both "
                "NoCs use can drop requests, which hangs the card (SYS-1419)",
                site.call("this transfer"), endpoint.port, endpoint.bank, noc, party, 1 - noc),
            fmt::format(
                "give each NoC ports of its own, as the port policies do: tt-metal has port {} on NoC 0 and "
                "port {} on NoC 1 for this bank",
                plan_.table_port("tt-metal", endpoint.bank, 0),
                plan_.table_port("tt-metal", endpoint.bank, 1))};
    });
}

void EndpointRules::report_mixed_vcs(int bank) {
    const int port = ledger_.port_with_mixed_vcs(bank);
    const NocCoord tile = plan_.banks()[static_cast<std::size_t>(bank)].ports[static_cast<std::size_t>(port)];
    const Endpoint& endpoint = endpoints_[plan_.index(tile)];
    findings_.add(FindingCode::endpoint_vcs, endpoint.write, endpoint.read, [&] {
        return Explanation{
            fmt::format(
                "{} and the {} {} go to port {} of DRAM bank {}, whose reads and writes are not all on one "
                "VC, while a NoC uses several of the bank's ports; that can deadlock its controller (BH-76)",
                endpoint.write.call("this write"), endpoint.read.call("read"),
                endpoint.read.seen_from(endpoint.write.risc), port, bank),
            "keep each NoC on one port of the bank, or put the reads and writes on one static VC"};
    });
}

}  // namespace stripesim
