#pragma once

#include <array>
#include <deque>
#include <memory>
#include <vector>

#include "models/chip/chip.hpp"
#include "models/chip/host_request.hpp"
#include "models/chip/tile_registers_on_noc.hpp"
#include "models/dram/endpoint.hpp"
#include "models/niu/niu.hpp"
#include "models/pcie/pcie_tile.hpp"
#include "models/tensix/tensix.hpp"

namespace stripesim {

/// What a chip is made of, and how it is joined.
struct Chip::Parts final : Shortcut {
    struct Tile {
        std::unique_ptr<TileMemory> memory;
        L1Conflicts conflicts;
        std::array<std::unique_ptr<Niu>, noc_count> nius;
        std::unique_ptr<Tensix> tensix;
        std::unique_ptr<TileRegistersOnNoc> registers;
    };

    struct PlacedEndpoint {
        EndpointLoad place;
        std::unique_ptr<Endpoint> endpoint;
    };

    Parts(const ChipSpec& chip, Stepping stepping);

    void add_tensix(NocCoord place);
    void add_endpoints(int group);
    void add_noc_loads(Noc& noc, Loads& loads) const;
    void add_dram_loads(Loads& loads) const;
    void add_coprocessor_loads(Loads& loads) const;
    void carry_tile(NocCoord place, Archive& archive);

    void serve(Transaction& transaction, Cycle now) override;
    void serve_at(NocCoord tile, Transaction& transaction, Cycle now);
    std::optional<TransferFault> serve_host(const tlm::tlm_generic_payload& payload,
                                            const HostRequest& request);

    ChipSpec spec;
    FloorPlan floor_plan;
    Clock clock;
    Transactions transactions;
    std::array<std::unique_ptr<Noc>, noc_count> nocs;
    TensixSite tensix_site;
    /// By `FloorPlan::index`. Only the live Tensix are filled in.
    std::vector<Tile> tiles;
    std::deque<DramGroup> groups;
    std::vector<PlacedEndpoint> endpoints;
    HostMemory* host_memory = nullptr;
    Shortcut* shortcut = nullptr;
    std::unique_ptr<PcieTile> pcie;
};

}  // namespace stripesim
