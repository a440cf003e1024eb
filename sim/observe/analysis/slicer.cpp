#include "sim/observe/analysis/slicer.hpp"

#include <algorithm>
#include <cmath>

#include "sim/observe/analysis/time_split.hpp"

namespace stripesim {
namespace {

template <class Number>
Number scaled(Number number, double share) {
    return static_cast<Number>(std::round(static_cast<double>(number) * share));
}

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

/// The share of each activity's cycles that lies in the window. A replay does not say when its RISCs waited.
std::array<double, activity_count> shares_within(const RiscResult& risc, CycleSpan window) {
    const TimeSplit split(risc);
    const auto alive = static_cast<double>(
        std::max<Cycle>(0, std::min(window.end, risc.end) - std::max(window.start, risc.start)));
    auto cycles = risc.waited.between(window.start, window.end);
    const auto recorded = risc.waited.between(0, never);
    double waited = 0;
    for (std::size_t k = 1; k < activity_count; ++k) {
        const auto total = static_cast<double>(split[static_cast<Activity>(k)]);
        if (recorded[k] == 0) cycles[k] = total * ratio(alive, static_cast<double>(split.total()));
        waited += cycles[k];
    }
    for (double& wait : cycles) wait *= std::min(1.0, ratio(alive, waited));
    cycles[static_cast<std::size_t>(Activity::running)] = std::max(0.0, alive - waited);
    for (std::size_t k = 0; k < activity_count; ++k)
        cycles[k] = ratio(cycles[k], static_cast<double>(split[static_cast<Activity>(k)]));
    return cycles;
}

}  // namespace

Slicer::Slicer(const Launch& launch)
    : launch_(launch), view_(launch.chip), whole_(gauge(Gauge::count, 0, std::size_t{0}) + 1) {
    view_.from_tt_metal = launch.from_tt_metal;
    view_.span = launch.span;
    for (const RiscResult& risc : launch.riscs) {
        RiscResult& copy = view_.riscs.emplace_back();
        copy.core = risc.core;
        copy.tile = risc.tile;
        copy.processor = risc.processor;
        copy.kernel = risc.kernel;
        copy.source = risc.source;
        copy.start = risc.start;
        copy.end = risc.end;
        copy.lines = risc.lines;
    }
    for (const Flow& flow : launch.traffic.flows) {
        ways_.push_back(gauges_on_way(flow));
        add_flow(ways_.size() - 1, flow, whole_);
    }
}

std::size_t Slicer::gauge(Gauge kind, int noc, std::size_t place) const {
    return (static_cast<std::size_t>(kind) * noc_count + static_cast<std::size_t>(noc)) *
               static_cast<std::size_t>(launch_.map.plan().tile_count()) +
           place;
}

std::size_t Slicer::gauge(Gauge kind, int noc, NocCoord tile) const {
    return gauge(kind, noc, launch_.map.plan().index(tile));
}

std::size_t Slicer::gauge(int noc, const Link& link) const {
    return gauge(link.from.y == link.to.y ? Gauge::x_link : Gauge::y_link, noc, link.from);
}

std::vector<std::size_t> Slicer::gauges_on_way(const Flow& flow) const {
    const bool reads = flow.kind == TransferKind::read;
    std::vector gauges{gauge(Gauge::sent, flow.noc, reads ? flow.remote : flow.local)};
    for (const Link& link : launch_.map.payload_route(flow)) gauges.push_back(gauge(flow.noc, link));
    if (flow.multicast) {
        for (const NocCoord tile : launch_.map.routes(flow.noc).tiles_in(*flow.multicast))
            gauges.push_back(gauge(Gauge::received, flow.noc, tile));
        return gauges;
    }
    gauges.push_back(gauge(Gauge::received, flow.noc, reads ? flow.local : flow.remote));
    if (launch_.map.is_endpoint(flow.remote)) {
        const int group = launch_.map.plan().group_at(flow.remote).value();
        gauges.push_back(gauge(Gauge::endpoint, flow.noc, flow.remote));
        gauges.push_back(gauge(Gauge::group, 0, static_cast<std::size_t>(group)));
    }
    return gauges;
}

/// The last gauge counts all requests.
void Slicer::add_flow(std::size_t index, const Flow& flow, std::vector<double>& readings) const {
    const auto requests = static_cast<double>(flow.requests);
    const double flits = requests + static_cast<double>(flow.bytes) / launch_.chip.noc.flit_bytes;
    for (const std::size_t on_way : ways_[index]) readings[on_way] += flits;
    if (flow.kind == TransferKind::read) readings[gauge(Gauge::intake, flow.noc, flow.remote)] += requests;
    readings.back() += requests;
}

void Slicer::slice_flows(CycleSpan window) {
    view_.traffic.flows.clear();
    part_.assign(whole_.size(), 0);
    for (std::size_t index = 0; index < launch_.traffic.flow_series.size(); ++index) {
        const FlowSeries& series = launch_.traffic.flow_series[index];
        // Rounding the running totals, and not their difference, loses no request between windows.
        const auto before = series.between(0, window.start);
        const auto after = series.between(0, window.end);
        const double requests =
            std::round(after[FlowSeries::requests]) - std::round(before[FlowSeries::requests]);
        if (requests < 1) continue;
        const auto within = [&](std::size_t amount) { return after[amount] - before[amount]; };
        const double scale = requests / within(FlowSeries::requests);
        Flow& flow = view_.traffic.flows.emplace_back(launch_.traffic.flows[index]);
        flow.linked = scaled(flow.linked, requests / static_cast<double>(flow.requests));
        flow.requests = static_cast<std::uint64_t>(requests);
        flow.bytes = static_cast<std::uint64_t>(std::llround(within(FlowSeries::bytes) * scale));
        flow.latency_cycles = std::llround(within(FlowSeries::latency_cycles) * scale);
        add_flow(index, flow, part_);
    }
}

void Slicer::slice_loads() {
    // What carries no payload carries requests and acknowledgements.
    const auto scale = [&](auto& amount, std::size_t at) {
        amount = scaled(amount, whole_[at] > 0 ? part_[at] / whole_[at] : ratio(part_.back(), whole_.back()));
    };
    Loads& loads = view_.loads = launch_.loads;
    for (LinkLoad& link : loads.links) scale(link.flits, gauge(link.noc, link.link));
    for (NiuLoad& niu : loads.nius) {
        scale(niu.flits_sent, gauge(Gauge::sent, niu.noc, niu.tile));
        scale(niu.flits_received, gauge(Gauge::received, niu.noc, niu.tile));
    }
    for (EndpointLoad& endpoint : loads.endpoints) {
        scale(endpoint.busy_cycles, gauge(Gauge::endpoint, endpoint.noc, endpoint.tile));
        scale(endpoint.request_cycles, gauge(Gauge::intake, endpoint.noc, endpoint.tile));
    }
    for (ChannelLoad& channel : loads.channels)
        scale(channel.busy_cycles, gauge(Gauge::group, 0, static_cast<std::size_t>(channel.group)));
}

void Slicer::slice_riscs(CycleSpan window) {
    for (std::size_t k = 0; k < launch_.riscs.size(); ++k) {
        const auto shares = shares_within(launch_.riscs[k], window);
        for (std::size_t line = 0; const LineTime& whole : launch_.riscs[k].lines) {
            view_.riscs[k].lines[line++].cycles =
                scaled(whole.cycles, shares.at(static_cast<std::size_t>(whole.activity)));
        }
    }
}

const Launch& Slicer::view(CycleSpan window) {
    view_.window = window;
    slice_riscs(window);
    if (window.length() == launch_.load_span().length()) {
        view_.traffic.flows = launch_.traffic.flows;
        view_.loads = launch_.loads;
    } else {
        slice_flows(window);
        slice_loads();
    }
    return view_;
}

}  // namespace stripesim
