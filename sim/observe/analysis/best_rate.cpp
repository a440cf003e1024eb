#include "sim/observe/analysis/best_rate.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "sim/observe/analysis/flow_network.hpp"

namespace stripesim {
namespace {

/// A launch's payload in one direction: into the RISCs' tiles, or out of them.
struct Payload {
    bool reading = false;
    double bytes = 0;
    double requests = 0;
    double dram_bytes = 0;
    double dram_requests = 0;
    /// A RISC has a link of its own on each NoC that it uses, at best.
    std::set<std::tuple<NocCoord, Processor, int>> streams = {};
};

/// What is left of a link once each request has had its header.
double payload_gbps(const ChipSpec& chip, double bytes, double requests) {
    return chip.noc.flit_bytes * chip.clock_mhz / 1000 * bytes / (bytes + requests * chip.noc.flit_bytes);
}

double endpoint_gbps(const ChipSpec& chip, const Payload& payload) {
    const double link = payload_gbps(chip, payload.dram_bytes, payload.dram_requests);
    if (!payload.reading) return std::min(link, chip.dram.write_gbps);
    const double intake =
        payload.dram_bytes / (payload.dram_requests * chip.dram.request_cycles) * chip.clock_mhz / 1000;
    return std::min({link, chip.dram.read_gbps, intake});
}

/// The maximum flow between DRAM and all the cores that kernels may have. Each router is two junctions, one
/// for each axis, so that only dimension-order routes lead through.
double dram_flow_gbps(const ChipSpec& chip, const ChipMap& map, const Payload& payload) {
    const FloorPlan& plan = map.plan();
    const auto tiles = static_cast<std::size_t>(plan.tile_count());
    const double link = payload_gbps(chip, payload.dram_bytes, payload.dram_requests);
    FlowNetwork network;
    const std::size_t dram = network.add_junctions();
    const std::size_t cores = network.add_junctions();
    const std::size_t groups = network.add_junctions(plan.spec().dram_groups.size());
    const auto add_toward_cores = [&](std::size_t from, std::size_t to, double gbps) {
        network.add_pipe(payload.reading ? from : to, payload.reading ? to : from, gbps);
    };
    for (std::size_t group = 0; group < plan.spec().dram_groups.size(); ++group)
        add_toward_cores(dram, groups + group, group_gbps(chip));

    for (int noc = 0; noc < noc_count; ++noc) {
        const std::size_t first_leg = network.add_junctions(tiles);
        const std::size_t second_leg = network.add_junctions(tiles);
        const std::size_t dram_leg = payload.reading ? first_leg : second_leg;
        const std::size_t core_leg = payload.reading ? second_leg : first_leg;
        for (const auto& [from, to] : map.routes(noc).links()) {
            const Axis axis = from.y == to.y ? Axis::x : Axis::y;
            const std::size_t leg = axis == map.routes(noc).first_axis() ? first_leg : second_leg;
            network.add_pipe(leg + plan.index(from), leg + plan.index(to), link);
            if (leg == second_leg) continue;
            const std::size_t tile = plan.index(from);
            // What came along the first axis may turn, and so may what the tile itself sends.
            network.add_pipe(first_leg + tile, second_leg + tile, 2 * link);
            if (plan.kind(from) == TileKind::tensix) add_toward_cores(core_leg + tile, cores, link);
            if (!map.is_endpoint(from)) continue;
            const auto group = static_cast<std::size_t>(plan.group_at(from).value());
            add_toward_cores(groups + group, dram_leg + tile, endpoint_gbps(chip, payload));
        }
    }
    return payload.reading ? network.max_flow(dram, cores) : network.max_flow(cores, dram);
}

}  // namespace

double group_gbps(const ChipSpec& chip) {
    return chip.dram.channel_gbps * (1 + std::ranges::max(chip.dram.channel_pattern));
}

std::optional<Bound> find_best_rate(const std::vector<Flow>& flows, const ChipSpec& chip,
                                    const ChipMap& map) {
    Payload read{true};
    Payload written{false};
    for (const Flow& flow : flows) {
        if (flow.kind == TransferKind::atomic_increment || flow.bytes == 0) continue;
        Payload& payload = flow.kind == TransferKind::read ? read : written;
        payload.bytes += static_cast<double>(flow.bytes);
        payload.requests += static_cast<double>(flow.requests);
        payload.streams.emplace(flow.local, flow.processor, flow.noc);
        if (flow.multicast || !map.is_endpoint(flow.remote)) continue;
        payload.dram_bytes += static_cast<double>(flow.bytes);
        payload.dram_requests += static_cast<double>(flow.requests);
    }

    std::optional<Bound> least;
    // Of limits that agree, the first is named.
    const auto limit = [&](double bytes, double gbps, const char* cause) {
        if (bytes == 0) return;
        const double overall = gbps * (read.bytes + written.bytes) / bytes;
        if (!least || overall < 0.999 * least->gbps) least = {overall, cause};
    };
    const FloorPlanSpec& plan = chip.floor_plan;
    const double groups = static_cast<double>(map.plan().banks().size()) / plan.banks_per_group;
    limit(read.dram_bytes + written.dram_bytes, groups * group_gbps(chip), "the DRAM channels");
    for (const Payload* payload : {&read, &written}) {
        const auto streams = static_cast<double>(payload->streams.size());
        limit(payload->bytes, streams * payload_gbps(chip, payload->bytes, payload->requests),
              "the cores' own links");
        if (payload->dram_bytes == 0) continue;
        const double endpoints = groups * static_cast<double>(plan.dram_groups[0].size()) * noc_count;
        limit(payload->dram_bytes, endpoints * endpoint_gbps(chip, *payload), "the DRAM endpoints");
        limit(payload->dram_bytes, dram_flow_gbps(chip, map, *payload), "the links to and from DRAM");
    }
    return least;
}

}  // namespace stripesim
