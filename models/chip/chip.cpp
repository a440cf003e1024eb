#include "models/chip/chip.hpp"

#include "models/dram/endpoint.hpp"
#include "models/niu/niu.hpp"

namespace stripesim {
namespace {

std::string tile_name(const char* kind, NocCoord tile, int noc) {
    return kind + std::to_string(noc) + "_" + std::to_string(tile.x) + "_" + std::to_string(tile.y);
}

}  // namespace

struct Chip::Parts {
    struct Tensix {
        std::unique_ptr<TileMemory> memory;
        L1Conflicts conflicts;
        std::array<std::unique_ptr<Niu>, noc_count> nius;
    };
    struct PlacedEndpoint {
        EndpointLoad place;
        std::unique_ptr<Endpoint> endpoint;
    };

    Parts(const ChipSpec& chip, Stepping stepping);
    void add_tensix(NocCoord tile);
    void add_endpoints(int group);
    void add_noc_loads(Noc& noc, Loads& loads) const;
    void add_dram_loads(Loads& loads) const;

    ChipSpec spec;
    FloorPlan floor_plan;
    Clock clock;
    Transactions transactions;
    std::array<std::unique_ptr<Noc>, noc_count> nocs;
    std::vector<Tensix> tensixes;
    std::deque<DramGroup> groups;
    std::vector<PlacedEndpoint> endpoints;
};

Chip::Parts::Parts(const ChipSpec& chip, Stepping stepping)
    : spec(chip),
      floor_plan(spec.floor_plan),
      clock(spec.clock_mhz),
      nocs{Noc::make(clock, floor_plan, spec.noc, 0, stepping),
           Noc::make(clock, floor_plan, spec.noc, 1, stepping)},
      tensixes(static_cast<std::size_t>(floor_plan.tile_count())) {
    for (int y = 0; y < floor_plan.logical_height(); ++y) {
        for (int x = 0; x < floor_plan.logical_width(); ++x)
            add_tensix(floor_plan.to_noc(LogicalCoord{x, y}));
    }
    const auto group_count = static_cast<int>(spec.floor_plan.dram_groups.size());
    for (int group = 0; group < group_count; ++group) {
        groups.emplace_back(spec.dram, clock.cycles_per_ns(), group, group_count);
        if (group != spec.floor_plan.harvested_bank) add_endpoints(group);
    }
}

void Chip::Parts::add_tensix(NocCoord tile) {
    Tensix& tensix = tensixes[floor_plan.index(tile)];
    tensix.memory = std::make_unique<TileMemory>(spec.tensix.l1_bytes);
    tensix.conflicts = {spec.niu.write_conflict_cycles, spec.niu.stall_conflict_share};
    for (const auto& noc : nocs) {
        noc->port(tile).share_l1(tensix.conflicts);
        const NiuSite site{clock,           spec.niu,       floor_plan,   *noc,
                           noc->port(tile), *tensix.memory, transactions, tile};
        tensix.nius[static_cast<std::size_t>(noc->index())] =
            std::make_unique<Niu>(tile_name("niu", tile, noc->index()).c_str(), site);
    }
}

void Chip::Parts::add_endpoints(int group) {
    const auto index = static_cast<std::size_t>(group);
    for (int port = 0; const NocCoord tile : spec.floor_plan.dram_groups[index]) {
        for (const auto& noc : nocs) {
            const EndpointSite site{clock,         spec.dram,    *noc, noc->port(tile),
                                    groups[index], transactions, tile};
            endpoints.push_back({{.noc = noc->index(), .tile = tile, .group = group, .port = port},
                                 std::make_unique<Endpoint>(tile_name("endpoint", tile, noc->index()).c_str(),
                                                            site, port * noc_count + noc->index())});
        }
        ++port;
    }
}

void Chip::Parts::add_noc_loads(Noc& noc, Loads& loads) const {
    for (const Link& link : noc.routes().links()) {
        const LinkFlits flits = noc.link_flits(link);
        loads.links.push_back({noc.index(), link, flits.requests + flits.responses, flits.responses});
    }
    for (int y = 0; y < floor_plan.height(); ++y) {
        for (int x = 0; x < floor_plan.width(); ++x) {
            const TileKind kind = floor_plan.kind({x, y});
            if (kind != TileKind::tensix && kind != TileKind::dram) continue;
            const Port& port = noc.port({x, y});
            loads.nius.push_back({noc.index(), {x, y}, port.flits_sent(), port.flits_received()});
        }
    }
}

void Chip::Parts::add_dram_loads(Loads& loads) const {
    for (const auto& [place, endpoint] : endpoints) {
        const ReadPath& reads = endpoint->reads();
        const WritePath& writes = endpoint->writes();
        const Cycle blocked = nocs[static_cast<std::size_t>(place.noc)]->port(place.tile).blocked_cycles();
        EndpointLoad& load = loads.endpoints.emplace_back(place);
        load.requests = reads.requests() + writes.requests();
        load.bytes_read = reads.bytes();
        load.bytes_written = writes.bytes();
        load.request_cycles = static_cast<double>(reads.requests()) * spec.dram.request_cycles;
        const auto reads_held_up = static_cast<double>(reads.full_cycles(clock.now()) - blocked);
        load.busy_cycles = std::max(reads_held_up, writes.busy_cycles());
    }
    for (int group = 0; const DramGroup& dram : groups) {
        for (int index = 0; const Channel& channel : dram.channels()) {
            if (group != spec.floor_plan.harvested_bank) {
                loads.channels.push_back({group, index++, channel.bytes(), channel.busy_cycles()});
            }
        }
        ++group;
    }
}

Chip::Chip(const sc_core::sc_module_name& name, const ChipSpec& spec, Stepping stepping)
    : sc_module(name), parts_(std::make_unique<Parts>(spec, stepping)) {}

Chip::~Chip() = default;

const ChipSpec& Chip::spec() const { return parts_->spec; }

const FloorPlan& Chip::floor_plan() const { return parts_->floor_plan; }

const Clock& Chip::clock() const { return parts_->clock; }

TileMemory& Chip::memory(NocCoord tile) { return *parts_->tensixes[floor_plan().index(tile)].memory; }

Niu& Chip::niu(NocCoord tile, int noc) {
    return *parts_->tensixes[floor_plan().index(tile)].nius[static_cast<std::size_t>(noc)];
}

NiuRegisters& Chip::niu_registers(NocCoord tile, int noc) { return niu(tile, noc); }

SparseMemory& Chip::dram(int group) { return parts_->groups[static_cast<std::size_t>(group)].memory(); }

void Chip::add_observer(TransferObserver& observer) { parts_->transactions.add_observer(observer); }

Loads Chip::loads() const {
    Loads loads;
    for (const auto& noc : parts_->nocs) parts_->add_noc_loads(*noc, loads);
    parts_->add_dram_loads(loads);
    return loads;
}

}  // namespace stripesim
