#include <algorithm>

#include "sim/observe/analysis/flow_totals.hpp"
#include "sim/observe/analysis/resources.hpp"
#include "sim/observe/names.hpp"
#include "sim/report/html/charts.hpp"
#include "sim/report/html/page.hpp"
#include "sim/report/html/plot.hpp"
#include "sim/report/html/run_figures.hpp"
#include "sim/report/html/style.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// Finer samples of the bandwidth show single packets, and not a rate.
constexpr std::size_t most_bandwidth_steps = 64;

Bar load_bar(std::string label, double gbps, double load, double ceiling) {
    return {std::move(label), gbps,
            fmt::format("{:.1f} of {:.1f} GB/s, {} busy", gbps, ceiling, percent(load)), load_colour(load),
            ceiling};
}

std::vector<Bar> endpoint_bars(const Launch& launch) {
    std::vector<Bar> bars;
    for (const EndpointLoad& endpoint : launch.loads.endpoints) {
        if (endpoint.requests == 0) continue;
        const double gbps = gbps_of(launch, endpoint.bytes_read + endpoint.bytes_written);
        const double ceiling =
            endpoint_ceiling_gbps(launch.chip, endpoint.bytes_read >= endpoint.bytes_written);
        const double load =
            std::max(std::min(gbps / ceiling, 1.0),
                     load_of(launch, std::max(endpoint.busy_cycles, endpoint.request_cycles)));
        bars.push_back(
            load_bar(fmt::format("{} on NoC {}", launch.map.tile_name(endpoint.tile), endpoint.noc), gbps,
                     load, ceiling));
    }
    std::ranges::sort(bars, {}, [](const Bar& bar) { return std::pair(bar.label.size(), bar.label); });
    return bars;
}

std::vector<Bar> channel_bars(const Launch& launch) {
    std::vector<Bar> bars;
    for (const ChannelLoad& channel : launch.loads.channels) {
        bars.push_back(
            load_bar(fmt::format("{}, channel {}", launch.map.group_name(channel.group), channel.channel),
                     gbps_of(launch, channel.bytes), load_of(launch, channel.busy_cycles),
                     launch.chip.dram.channel_gbps));
    }
    return bars;
}

}  // namespace

Html dram_figure(const Launch& launch) {
    const auto endpoints = endpoint_bars(launch);
    if (endpoints.empty()) return {};
    return side_by_side(
        {{"Endpoints in use", bar_chart(endpoints)}, {"Channels", bar_chart(channel_bars(launch))}});
}

Html bandwidth_figure(const Launch& launch) {
    const Traffic& traffic = launch.traffic;
    const std::size_t merged = 1 + traffic.sampled_bytes.size() / (most_bandwidth_steps + 1);
    Series rate{"", Series::Shape::area};
    for (std::size_t first = 0; first < traffic.sampled_bytes.size(); first += merged) {
        const std::size_t last = std::min(first + merged, traffic.sampled_bytes.size());
        double bytes = 0;
        for (std::size_t i = first; i < last; ++i) bytes += static_cast<double>(traffic.sampled_bytes[i]);
        const Cycle start = static_cast<Cycle>(first) * traffic.sample_cycles;
        const Cycle end = static_cast<Cycle>(last) * traffic.sample_cycles;
        for (const Cycle edge : {start, end}) {
            rate.points.push_back({static_cast<double>(std::max<Cycle>(edge - launch.span.start, 0)),
                                   bytes / launch.to_ns(end - start)});
        }
    }
    if (rate.points.empty()) return {};
    const CycleSpan measured = launch.load_span();
    const Series mean{
        "",
        Series::Shape::dashed,
        {{static_cast<double>(std::max<Cycle>(measured.start - launch.span.start, 0)), launch.gbps()},
         {static_cast<double>(measured.end - launch.span.start), launch.gbps()}}};
    return plot_html({"cycles", "GB/s", {rate, mean}});
}

Html distance_figure(const Launch& launch) {
    const auto flows = flows_by_risc(launch);
    std::map<std::pair<int, Processor>, Series> kernels;
    for (std::size_t i = 0; i < launch.riscs.size(); ++i) {
        const RiscResult& risc = launch.riscs[i];
        const FlowTotals totals = total_flows(flows[i], launch);
        if (totals.requests == 0) continue;
        const double y =
            launch.window ? gbps_of(launch, totals.bytes) : static_cast<double>(risc.end - launch.span.start);
        Series& series = kernels[{risc.kernel, risc.processor}];
        series.name = describe_kernel(risc);
        series.points.push_back(
            {totals.payload_hops, y,
             fmt::format("{}: {} at {} hops", name_of(risc), figure(y), figure(totals.payload_hops))});
    }
    Plot plot{"mean hops that a RISC's data makes",
              launch.window ? "its GB/s" : "the cycle when it finishes"};
    for (const auto& [kernel, series] : kernels) plot.series.push_back(series);
    return plot_html(plot);
}

}  // namespace stripesim
