#pragma once

#include "models/dram/dram_group.hpp"
#include "models/niu/transactions.hpp"
#include "models/noc/noc.hpp"

namespace stripesim {

/// Where an endpoint stands, and what it is joined to.
struct EndpointSite {
    const Clock& clock;
    const DramSpec& spec;
    Noc& noc;
    Port& port;
    DramGroup& group;
    Transactions& transactions;
    NocCoord tile;

    /// The cycles that a flit takes on a path of this speed. No path is faster than the link that it feeds.
    double flit_pace(double gbps) const {
        return std::max(1.0, noc.spec().flit_bytes * clock.cycles_per_ns() / gbps);
    }
};

}  // namespace stripesim
