#pragma once

#include <array>
#include <vector>

#include "models/niu/transfer.hpp"
#include "sim/machine/policies/endpoint_errata.hpp"
#include "sim/observe/findings/findings.hpp"

namespace stripesim {

/// Reports the uses of DRAM endpoints that can hang the chip.
class EndpointRules {
public:
    /// Both must outlive it.
    EndpointRules(const FloorPlan& plan, Findings& findings);

    void issued(const Site& site, const Transfer& transfer);

private:
    struct Endpoint {
        int bank = -1;
        int port = 0;
        /// The latest use on each NoC, and the latest read and write.
        std::array<Site, noc_count> by_noc = {};
        Site read = {};
        Site write = {};
    };

    void report_shared(const Endpoint& endpoint, bool with_firmware);
    void report_mixed_vcs(int bank);

    const FloorPlan& plan_;
    Findings& findings_;
    EndpointLedger ledger_;
    /// By tile.
    std::vector<Endpoint> endpoints_;
};

}  // namespace stripesim
