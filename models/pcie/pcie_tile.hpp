#pragma once

#include <array>
#include <systemc>

#include "models/clock/agenda.hpp"
#include "models/memory/host_memory.hpp"
#include "models/niu/transactions.hpp"
#include "models/noc/noc.hpp"
#include "models/pcie/pcie_spec.hpp"

namespace stripesim {

/// The PCIe tile as a target: it serves both NoCs' reads and writes from the host's memory, over one link.
class PcieTile final : public sc_core::sc_module {
public:
    struct Site {
        const Clock& clock;
        const PcieSpec& spec;
        std::array<Noc*, noc_count> nocs;
        Transactions& transactions;
        HostMemory* const& memory;
        NocCoord tile;
    };

    SC_HAS_PROCESS(PcieTile);
    PcieTile(const sc_core::sc_module_name& name, const Site& site);

private:
    /// Both ports have this one client.
    struct Ports final : PortClient {
        explicit Ports(Agenda<Transaction*>& arrivals) : requests(arrivals) {}
        void left(const Crossing& /*crossing*/) override {}
        void arrived(const Crossing& crossing) override {
            requests.add(crossing.cycle, crossing.packet->transaction);
        }

        Agenda<Transaction*>& requests;
    };

    void run_agenda();
    void read(Transaction& transaction, Cycle now);
    void write(Transaction& transaction, Cycle now);
    Noc& noc_of(const Transfer& transfer) const {
        return *site_.nocs[static_cast<std::size_t>(transfer.noc)];
    }

    Site site_;
    Agenda<Transaction*> requests_;
    Ports ports_{requests_};
    /// When each direction of the link has carried all that it has been given.
    double reads_done_ = 0;
    double writes_done_ = 0;
};

}  // namespace stripesim
