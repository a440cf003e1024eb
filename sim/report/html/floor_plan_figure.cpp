#include "sim/observe/analysis/flow_totals.hpp"
#include "sim/observe/names.hpp"
#include "sim/report/html/charts.hpp"
#include "sim/report/html/noc_drawing.hpp"
#include "sim/report/html/run_figures.hpp"
#include "sim/report/html/style.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr int caption_lines = 2;
constexpr const char* bottleneck_colour = "#c000c8";

TileLabels label_tiles(const Launch& launch) {
    TileLabels labels;
    for (const DramBank& bank : launch.map.plan().banks()) {
        for (const NocCoord port : bank.ports) labels.names[port] = launch.map.endpoint_name(port);
    }
    for (const RiscResult& risc : launch.riscs) {
        labels.names[risc.tile] = fmt::format("{},{}", risc.core.x, risc.core.y);
        labels.active.insert(risc.tile);
    }
    return labels;
}

/// The routes of a core's reads, or those of its writes, and a line about them.
Html routes_one_way(const std::vector<Flow>& flows, bool reads, const Launch& launch,
                    const NocDrawing& drawing) {
    if (flows.empty()) return {};
    std::set<std::pair<int, Link>> links;
    std::set<std::string> partners;
    for (const Flow& flow : flows) {
        for (const Link& link : launch.map.payload_route(flow)) links.emplace(flow.noc, link);
        partners.insert(flow.multicast ? "a multicast group" : launch.map.tile_name(flow.remote));
    }
    Html path;
    for (const auto& [noc, link] : links) path += drawing.link_path(noc, link);
    const FlowTotals totals = total_flows(flows, launch);
    const std::string line = fmt::format("{} {} {} {} {}: on average {} hops, and {} cycles a request",
                                         launch.map.tile_name(flows.front().local),
                                         reads ? "reads" : "writes", describe_bytes(totals.bytes),
                                         reads ? "from" : "to", listed({partners.begin(), partners.end()}),
                                         figure(totals.payload_hops), figure(totals.latency));
    return html("<path d='{}' stroke='{}' stroke-width='{}' stroke-opacity='.8' stroke-linecap='round'/>{}",
                path, series_colour(reads ? 0 : 2), reads ? 5 : 3, drawing.caption(reads ? 0 : 1, line));
}

}  // namespace

Html floor_plan_figure(const Launch& launch, const Summary& summary) {
    struct CoreFlows {
        std::vector<Flow> reads;
        std::vector<Flow> writes;
    };
    std::map<NocCoord, CoreFlows> cores;
    for (const Flow& flow : launch.traffic.flows) {
        (flow.kind == TransferKind::read ? cores[flow.local].reads : cores[flow.local].writes)
            .push_back(flow);
    }
    const NocDrawing drawing(summary.chip);
    Html overlay;
    for (int noc = 0; noc < noc_count; ++noc) {
        if (launch.bottleneck.noc.value_or(noc) != noc) continue;
        for (const NocCoord tile : launch.bottleneck.tiles)
            overlay += drawing.tile_box(noc, tile, "limit", 6);
    }
    overlay = html("<g stroke='{}'>{}</g>\n", bottleneck_colour, overlay);
    for (const auto& [tile, flows] : cores) {
        overlay += html(
            "<g class='core' id='tile-{}-{}' tabindex='0' aria-label='{}'>{}{}<g "
            "class='chosen'>{}{}</g></g>\n",
            tile.x, tile.y, launch.map.tile_name(tile), drawing.tile_box(0, tile), drawing.tile_box(1, tile),
            routes_one_way(flows.reads, true, launch, drawing),
            routes_one_way(flows.writes, false, launch, drawing));
    }
    return load_legend({{"the bottleneck", bottleneck_colour},
                        {"the chosen core's reads", series_colour(0)},
                        {"its writes", series_colour(2)}}) +
           drawing.svg(summary.link_percent, label_tiles(launch), overlay, caption_lines);
}

}  // namespace stripesim
