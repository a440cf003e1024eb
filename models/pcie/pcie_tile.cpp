#include "models/pcie/pcie_tile.hpp"

#include <algorithm>
#include <limits>

namespace stripesim {

PcieTile::PcieTile(const sc_core::sc_module_name& name, const Site& site)
    : sc_module(name), site_(site), requests_(site.clock, phase::first_endpoint) {
    // The documents give no depth for its queues, so requests wait here and not in the network.
    for (Noc* noc : site.nocs)
        noc->port(site.tile).attach(ports_, std::numeric_limits<int>::max() / 2, false);
    SC_METHOD(run_agenda);
    sensitive << requests_.event();
    dont_initialize();
}

void PcieTile::run_agenda() {
    requests_.run_due([this](Transaction* request, Cycle now) {
        request->transfer.kind == TransferKind::read ? read(*request, now) : write(*request, now);
    });
}

void PcieTile::read(Transaction& transaction, Cycle now) {
    const Transfer& transfer = transaction.transfer;
    transaction.read_from(*site_.memory);

    const double cycles_per_ns = site_.clock.cycles_per_ns();
    const double cycles_per_byte = cycles_per_ns / site_.spec.read_gbps;
    const double start =
        std::max(reads_done_, static_cast<double>(now) + site_.spec.read_latency_ns * cycles_per_ns);
    reads_done_ = start + transfer.bytes * cycles_per_byte;

    Noc& noc = noc_of(transfer);
    const Packet response = response_to(transaction, noc.data_flits(transfer.bytes));
    const double pace = std::max(1.0, (reads_done_ - start) / response.flits);
    noc.port(site_.tile).send(noc.new_packet(response), {static_cast<Cycle>(start), response.flits, pace});
    noc.port(site_.tile).free_queue_place();
}

/// PCIe's writes are posted: the controller gives the ack, once the link has taken the data.
void PcieTile::write(Transaction& transaction, Cycle now) {
    const Transfer& transfer = transaction.transfer;
    transaction.write_to(*site_.memory);

    Noc& noc = noc_of(transfer);
    const double cycles_per_ns = site_.clock.cycles_per_ns();
    const auto first_flit = static_cast<double>(now - noc.data_flits(transfer.bytes));
    writes_done_ =
        std::max(writes_done_, first_flit) + transfer.bytes * cycles_per_ns / site_.spec.write_gbps;
    if (!transfer.posted) {
        const double ready =
            std::max(writes_done_, static_cast<double>(now)) + site_.spec.write_latency_ns * cycles_per_ns;
        noc.port(site_.tile)
            .send(noc.new_packet(response_to(transaction, 0)), {static_cast<Cycle>(ready), 1});
    }
    site_.transactions.landed(transaction, site_.tile, now);
}

}  // namespace stripesim
