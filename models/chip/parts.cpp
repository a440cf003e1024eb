#include "models/chip/parts.hpp"

#include <algorithm>
#include <string>

#include "models/coprocessor/coprocessor.hpp"

namespace stripesim {
namespace {

std::string tile_name(const char* kind, NocCoord tile, int noc) {
    return kind + std::to_string(noc) + "_" + std::to_string(tile.x) + "_" + std::to_string(tile.y);
}

}  // namespace

Chip::Parts::Parts(const ChipSpec& chip, Stepping stepping)
    : spec(chip),
      floor_plan(spec.floor_plan),
      clock(spec.clock_mhz),
      nocs{Noc::make(clock, floor_plan, spec.noc, 0, stepping),
           Noc::make(clock, floor_plan, spec.noc, 1, stepping)},
      tensix_site{clock,
                  spec.tensix,
                  spec.core,
                  spec.noc.flit_bytes,
                  CodeCache(spec.core),
                  stepping != Stepping::fast},
      tiles(static_cast<std::size_t>(floor_plan.tile_count())) {
    for (int y = 0; y < floor_plan.logical_height(); ++y) {
        for (int x = 0; x < floor_plan.logical_width(); ++x)
            add_tensix(floor_plan.to_noc(LogicalCoord{x, y}));
    }
    const auto group_count = static_cast<int>(spec.floor_plan.dram_groups.size());
    for (int group = 0; group < group_count; ++group) {
        groups.emplace_back(spec.dram, clock.cycles_per_ns(), group, group_count);
        if (group != spec.floor_plan.harvested_bank) add_endpoints(group);
    }
    if (const auto place = floor_plan.spec().pcie) {
        pcie = std::make_unique<PcieTile>(
            "pcie", PcieTile::Site{
                        clock, spec.pcie, {nocs[0].get(), nocs[1].get()}, transactions, host_memory, *place});
    }
}

void Chip::Parts::add_tensix(NocCoord place) {
    Tile& tile = tiles[floor_plan.index(place)];
    const bool is_blackhole = niu::layout_of(spec.niu.registers).is_blackhole;
    tile.memory = std::make_unique<TileMemory>(spec.tensix.l1_bytes,
                                               is_blackhole ? blackhole_streams : wormhole_streams);
    tile.conflicts = {spec.niu.write_conflict_cycles, spec.niu.stall_conflict_share};
    for (const auto& noc : nocs) {
        noc->port(place).share_l1(tile.conflicts);
        const NiuSite site{clock,        spec.niu,     floor_plan,  *noc,     noc->port(place),
                           *tile.memory, transactions, host_memory, shortcut, place};
        tile.nius[static_cast<std::size_t>(noc->index())] =
            std::make_unique<Niu>(tile_name("niu", place, noc->index()).c_str(), site);
    }
    tile.tensix = std::make_unique<Tensix>(tensix_site, *tile.memory, tile.conflicts,
                                           std::array{tile.nius[0].get(), tile.nius[1].get()});
    tile.registers = std::make_unique<TileRegistersOnNoc>(*tile.tensix);
    tile.memory->connect(*tile.registers);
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

void Chip::Parts::add_coprocessor_loads(Loads& loads) const {
    using enum coprocessor::Pipe;
    for (int y = 0; y < floor_plan.logical_height(); ++y) {
        for (int x = 0; x < floor_plan.logical_width(); ++x) {
            const NocCoord tile = floor_plan.to_noc(LogicalCoord{x, y});
            const Tensix& tensix = *tiles[floor_plan.index(tile)].tensix;
            const auto busy = [&](coprocessor::Pipe pipe) {
                return tensix.coprocessor_is_built()
                           ? static_cast<double>(tensix.coprocessor().backend().busy_cycles(pipe))
                           : 0;
            };
            loads.coprocessors.push_back(
                {tile, {busy(unpacker0), busy(unpacker1)}, busy(matrix), busy(vector), busy(packers)});
        }
    }
}

std::optional<TransferFault> Chip::Parts::serve_host(const tlm::tlm_generic_payload& payload,
                                                     const HostRequest& request) {
    using enum TransferFault::Cause;
    const TranslatedCoord target = tile_of(payload.get_address());
    const std::uint64_t address = address_in_tile(payload.get_address());
    const std::uint32_t size = payload.get_data_length();
    const auto refuse = [&](TransferFault::Cause cause) {
        return TransferFault{cause, target, address, size};
    };
    const auto tile = floor_plan.to_noc(target);
    if (!tile) return refuse(off_grid);

    if (floor_plan.kind(*tile) == TileKind::dram) {
        if (!(spec.niu.forgiving ? floor_plan.group_holds(address, size)
                                 : floor_plan.dram_holds(address, size)))
            return refuse(remote_address);
        SparseMemory& dram = groups[static_cast<std::size_t>(floor_plan.group_at(*tile).value())].memory();
        if (payload.is_read()) {
            dram.read(address, {payload.get_data_ptr(), size});
        } else if (request.contents != nullptr) {
            dram.fill(address, size, *request.contents);
        } else {
            dram.write(address, {payload.get_data_ptr(), size});
        }
        return std::nullopt;
    }
    if (floor_plan.kind(*tile) != TileKind::tensix) return refuse(no_memory_there);
    Tensix& tensix = *tiles[floor_plan.index(*tile)].tensix;
    if (payload.is_read()) return tensix.host_read(address, {payload.get_data_ptr(), size});
    if (request.contents == nullptr)
        return tensix.host_write(address, {payload.get_data_ptr(), size}, request.issuer);
    if (address + size > spec.tensix.l1_bytes) return refuse(remote_address);
    std::vector<std::uint8_t> bytes(size);
    (*request.contents)(0, bytes);
    return tensix.host_write(address, bytes, {});
}

}  // namespace stripesim
