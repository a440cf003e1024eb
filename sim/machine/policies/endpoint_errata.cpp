#include "sim/machine/policies/endpoint_errata.hpp"

#include <bit>

namespace stripesim {

/// tt-metal's blackhole_140_arch.yaml gives NoC 0 the firmware's port. With a bank harvested, it says only
/// that the firmware never takes the port of NoC 1.
bool firmware_reads(const FloorPlan& plan, int bank, int port) {
    if (!plan.spec().endpoint_errata) return false;
    if (plan.spec().harvested_bank) return port != plan.table_port("tt-metal", bank, 1);
    return port == plan.table_port("tt-metal", bank, 0);
}

EndpointLedger::EndpointLedger(const FloorPlan& plan)
    : plan_(&plan),
      ports_(static_cast<int>(plan.banks().front().ports.size())),
      vcs_(index(static_cast<int>(plan.banks().size()), 0)) {}

std::size_t EndpointLedger::index(int bank, int port) const {
    const int position = bank * ports_ + port;
    return static_cast<std::size_t>(position);
}

bool EndpointLedger::is_used(int bank, int port, int noc) const {
    const Vcs& vcs = vcs_[index(bank, port)];
    return (vcs.reads[static_cast<std::size_t>(noc)] | vcs.writes[static_cast<std::size_t>(noc)]) != 0;
}

int EndpointLedger::port_with_mixed_vcs(int bank) const {
    for (int port = 0; port < ports_; ++port) {
        const Vcs& vcs = vcs_[index(bank, port)];
        const unsigned reads = vcs.reads[0] | vcs.reads[1];
        const unsigned writes = vcs.writes[0] | vcs.writes[1];
        if (reads != 0 && writes != 0 && !std::has_single_bit(reads | writes)) return port;
    }
    return -1;
}

bool EndpointLedger::mixes_ports_and_vcs(int bank) const {
    for (int noc = 0; noc < noc_count; ++noc) {
        int used = 0;
        for (int port = 0; port < ports_; ++port) used += is_used(bank, port, noc);
        if (used > 1) return port_with_mixed_vcs(bank) >= 0;
    }
    return false;
}

EndpointHazard EndpointLedger::add(const EndpointAccess& access) {
    const auto [bank, port, noc, reading, bits] = access;
    Vcs& vcs = vcs_[index(bank, port)];
    std::uint8_t& known = (reading ? vcs.reads : vcs.writes)[static_cast<std::size_t>(noc)];
    if (!plan_->spec().endpoint_errata || (known | bits) == known) return EndpointHazard::none;
    const bool mixed_before = mixes_ports_and_vcs(bank);
    known |= bits;
    if (noc == 1 && firmware_reads(*plan_, bank, port)) return EndpointHazard::firmware;
    if (is_used(bank, port, 1 - noc) && !firmware_reads(*plan_, bank, port)) return EndpointHazard::both_nocs;
    return !mixed_before && mixes_ports_and_vcs(bank) ? EndpointHazard::mixed_vcs : EndpointHazard::none;
}

}  // namespace stripesim
