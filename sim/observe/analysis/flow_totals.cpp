#include "sim/observe/analysis/flow_totals.hpp"

#include "models/noc/turn.hpp"

namespace stripesim {
namespace {

struct RoundTrip {
    double cycles = 0;
    double avoidable = 0;
};

RoundTrip idle_round_trip(const Flow& flow, const ChipSpec& chip, const ChipMap& map) {
    const Routes& routes = map.routes(flow.noc);
    // Each way, the routers at both ends count too.
    const int hops = routes.hops(flow.local, flow.remote) + routes.hops(flow.remote, flow.local) + 2;
    const NiuSpec& niu = chip.niu;
    const int in_nius =
        niu.receive_cycles + (flow.kind == TransferKind::read ? niu.request_cycles + niu.response_cycles
                                                              : niu.write_cycles + niu.ack_cycles);
    const double bytes = static_cast<double>(flow.bytes) / static_cast<double>(flow.requests);
    const double dram_ns =
        flow.kind == TransferKind::read ? chip.dram.read_latency_ns : chip.dram.write_latency_ns;
    const double in_dram = map.is_endpoint(flow.remote) ? dram_ns * chip.clock_mhz / 1000 : 0;
    return {hops * chip.noc.hop_cycles + in_nius + bytes / chip.noc.flit_bytes + in_dram,
            hops * (chip.noc.hop_cycles - turn_cycles) + in_nius / 2.0 + in_dram};
}

}  // namespace

std::vector<std::vector<Flow>> flows_by_risc(const Launch& launch) {
    std::map<std::pair<NocCoord, Processor>, std::vector<Flow>> by_place;
    for (const Flow& flow : launch.traffic.flows) by_place[{flow.local, flow.processor}].push_back(flow);
    std::vector<std::vector<Flow>> flows;
    flows.reserve(launch.riscs.size());
    for (const RiscResult& risc : launch.riscs)
        flows.push_back(std::move(by_place[{risc.tile, risc.processor}]));
    return flows;
}

FlowTotals total_flows(const std::vector<Flow>& flows, const Launch& launch) {
    FlowTotals totals;
    for (const Flow& flow : flows) {
        totals.requests += flow.requests;
        totals.bytes += flow.bytes;
    }
    const auto requests = static_cast<double>(totals.requests);
    for (const Flow& flow : flows) {
        const double weight = static_cast<double>(flow.requests) / requests;
        totals.request_bytes += static_cast<double>(flow.bytes) / requests;
        totals.payload_hops += weight * launch.map.payload_hops(flow);
        totals.latency += static_cast<double>(flow.latency_cycles) / requests;
        const RoundTrip idle = idle_round_trip(flow, launch.chip, launch.map);
        totals.idle_latency += weight * idle.cycles;
        totals.avoidable_latency += weight * idle.avoidable;
    }
    return totals;
}

}  // namespace stripesim
