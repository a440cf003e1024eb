#pragma once

#include "models/memory/host_memory.hpp"
#include "models/memory/tile_memory.hpp"
#include "models/niu/niu_spec.hpp"
#include "models/niu/shortcut.hpp"
#include "models/noc/noc.hpp"

namespace stripesim {

/// Where a Tensix's NIU stands, and what it is joined to.
struct NiuSite {
    const Clock& clock;
    const NiuSpec& spec;
    const FloorPlan& floor_plan;
    Noc& noc;
    Port& port;
    TileMemory& memory;
    Transactions& transactions;
    /// Null until a host plugs it in.
    HostMemory* const& host_memory;
    /// Null while the chip is timed.
    Shortcut* const& shortcut;
    NocCoord tile;

    /// The cycles that a flit takes to be read from L1 at this rate.
    double flit_pace(double bytes_per_cycle) const {
        return std::max(1.0, noc.spec().flit_bytes / bytes_per_cycle);
    }
};

}  // namespace stripesim
