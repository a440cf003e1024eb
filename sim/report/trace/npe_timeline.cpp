// The fields are those that tt-npe writes in npeStats.cpp. A tile is [chip, row, column].
#include "sim/report/trace/npe_timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/observe/names.hpp"
#include "sim/report/launch_row.hpp"
#include "sim/report/ops_csv.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/json_text.hpp"

namespace stripesim {
namespace {

/// tt-npe's own step. A longer timeline has a multiple of it.
constexpr Cycle finest_step_cycles = 128;
constexpr Cycle most_steps = 2000;

/// Each tile has these on each NoC. The first two lead to other routers.
enum Port : std::size_t { x_port, y_port, in_port, out_port, port_count };
constexpr std::array port_names{"NOC0_EAST", "NOC0_SOUTH", "NOC0_IN", "NOC0_OUT",
                                "NOC1_WEST", "NOC1_NORTH", "NOC1_IN", "NOC1_OUT"};

std::string npe_tile(NocCoord tile) { return fmt::format("[0,{},{}]", tile.y, tile.x); }

std::string link_name(std::size_t link, const FloorPlan& plan) {
    const int tile = static_cast<int>(link / port_names.size());
    return fmt::format(R"(0,{},{},"{}")", tile / plan.width(), tile % plan.width(),
                       port_names.at(link % port_names.size()));
}

const char* event_type(const Transfer& transfer) {
    if (transfer.kind == TransferKind::read) return "READ";
    if (transfer.kind == TransferKind::atomic_increment) return "SEMAPHORE_INC";
    if (transfer.multicast) return "WRITE_MULTICAST";
    return transfer.kind == TransferKind::write ? "WRITE_" : "WRITE_INLINE";
}

void add_item(std::string& list, const std::string& item) {
    list.append(list.empty() ? "" : ",\n").append(item);
}

/// Over the links of one NoC, in percent.
struct NocDemand {
    double mean = 0;
    double mean_up_to_full = 0;
    double most = 0;

    std::string text() const {
        return fmt::format(R"({{"avg_link_demand":{:.3f},"avg_link_util":{:.3f},"max_link_demand":{:.3f}}})",
                           mean, mean_up_to_full, most);
    }
};

}  // namespace

/// Spreads each transfer's bytes evenly over its life, and adds them up for each link in each step.
class NpeTimeline::Steps {
public:
    explicit Steps(const NpeTimeline& timeline) : timeline_(timeline), plan_(timeline.map_.plan()) {
        while (step_cycles_ * most_steps < timeline.end_) step_cycles_ *= 2;
        count_ = (timeline.end_ + step_cycles_ - 1) / step_cycles_;
        const std::vector<Move>& moves = timeline.moves_;
        std::vector<std::size_t> active;
        std::size_t next = 0;
        for (Cycle start = 0; start < timeline.end_; start += step_cycles_) {
            std::erase_if(active, [&](std::size_t id) { return moves[id].span.end <= start; });
            while (next < moves.size() && moves[next].span.start < start + step_cycles_)
                active.push_back(next++);
            add_step({start, start + step_cycles_}, active);
        }
    }

    const std::string& text() const { return text_; }

    /// As in tt-npe, the most of a whole timeline is that of the steps' means.
    std::string overall_fields() const {
        return fmt::format(
            R"("cycles_per_timestep":{},"link_util":{:.3f},"mcast_write_link_util":{:.3f},"link_demand":{:.3f},)"
            R"("max_link_demand":{:.3f},"noc":{{"NOC0":{},"NOC1":{}}})",
            step_cycles_, (overall_[0].mean_up_to_full + overall_[1].mean_up_to_full) / 2, overall_multicast_,
            (overall_[0].mean + overall_[1].mean) / 2, most_demand_, overall_[0].text(), overall_[1].text());
    }

private:
    void add_step(CycleSpan step, const std::vector<std::size_t>& active) {
        std::vector<double> demand(static_cast<std::size_t>(plan_.tile_count()) * port_names.size());
        std::vector<double> multicast(demand.size());
        const double link_bytes = static_cast<double>(step_cycles_) * timeline_.chip_.noc.flit_bytes;
        for (const std::size_t id : active) {
            const auto& [path, span, bytes] = timeline_.moves_[id];
            const Cycle within = std::min(span.end, step.end) - std::max(span.start, step.start);
            const double share =
                100.0 * bytes * static_cast<double>(within) / static_cast<double>(span.length()) / link_bytes;
            for (const std::size_t link : path->links) {
                demand[link] += share;
                if (path->multicast) multicast[link] += share;
            }
        }
        const double links_per_noc = 2.0 * plan_.tile_count();
        std::array<NocDemand, noc_count> nocs;
        double multicast_use = 0;
        std::vector<std::string> loaded;
        for (std::size_t link = 0; link < demand.size(); ++link) {
            if (demand[link] == 0) continue;
            loaded.push_back(fmt::format("[{},{:.3f}]", link_name(link, plan_), demand[link]));
            if (link % port_count >= in_port) continue;
            NocDemand& noc = nocs.at(link / port_count % nocs.size());
            noc.mean += demand[link] / links_per_noc;
            noc.mean_up_to_full += std::min(demand[link], 100.0) / links_per_noc;
            noc.most = std::max(noc.most, demand[link]);
            multicast_use += std::min(multicast[link], 100.0) / links_per_noc / 2;
        }
        const double mean = (nocs[0].mean + nocs[1].mean) / 2;
        add_item(
            text_,
            fmt::format(R"({{"start_cycle":{},"end_cycle":{},"active_transfers":[{}],"link_demand":[{}],)"
                        R"("avg_link_demand":{:.3f},"avg_link_util":{:.3f},"mcast_write_link_util":{:.3f},)"
                        R"("noc":{{"NOC0":{},"NOC1":{}}}}})",
                        step.start, step.end, fmt::join(active, ","), fmt::join(loaded, ","), mean,
                        (nocs[0].mean_up_to_full + nocs[1].mean_up_to_full) / 2, multicast_use,
                        nocs[0].text(), nocs[1].text()));
        const auto steps = static_cast<double>(count_);
        for (std::size_t noc = 0; noc < nocs.size(); ++noc) {
            overall_[noc].mean += nocs[noc].mean / steps;
            overall_[noc].mean_up_to_full += nocs[noc].mean_up_to_full / steps;
            overall_[noc].most = std::max(overall_[noc].most, nocs[noc].mean);
        }
        overall_multicast_ += multicast_use / steps;
        most_demand_ = std::max(most_demand_, mean);
    }

    const NpeTimeline& timeline_;
    const FloorPlan& plan_;
    Cycle step_cycles_ = finest_step_cycles;
    Cycle count_ = 0;
    std::string text_;
    std::array<NocDemand, noc_count> overall_;
    double overall_multicast_ = 0;
    double most_demand_ = 0;
};

const NpeTimeline::Path& NpeTimeline::path_of(const Transfer& transfer) {
    const auto [entry, is_new] = paths_.try_emplace(
        {transfer.kind, transfer.noc, transfer.local, transfer.remote, transfer.multicast});
    Path& path = entry->second;
    if (!is_new) return path;

    const FloorPlan& plan = map_.plan();
    const auto pass = [&](NocCoord tile, Port port) {
        path.links.push_back(plan.index(tile) * port_names.size() +
                             static_cast<std::size_t>(transfer.noc) * port_count + port);
    };
    const bool reads = transfer.kind == TransferKind::read;
    const NocCoord source = reads ? transfer.remote : transfer.local;
    std::vector<NocCoord> receivers{reads ? transfer.local : transfer.remote};
    if (transfer.multicast) {
        receivers = map_.routes(transfer.noc).tiles_in(*transfer.multicast);
        std::erase_if(receivers, [&](NocCoord tile) { return plan.kind(tile) != TileKind::tensix; });
    }
    pass(source, in_port);
    for (const Link& link :
         map_.payload_route({transfer.kind, transfer.noc, transfer.local, transfer.issuer.processor,
                             transfer.remote, transfer.multicast}))
        pass(link.from, link.from.y == link.to.y ? x_port : y_port);
    std::vector<std::string> tiles;
    for (const NocCoord tile : receivers) {
        pass(tile, out_port);
        tiles.push_back(npe_tile(tile));
    }
    std::vector<std::string> links;
    for (const std::size_t link : path.links) links.push_back(fmt::format("[{}]", link_name(link, plan)));

    const std::string ends = fmt::format(R"("src":{},"dst":[{}])", npe_tile(source), fmt::join(tiles, ","));
    path.multicast = transfer.multicast.has_value();
    path.fields = fmt::format(R"({},"noc_event_type":"{}","fabric_event_type":false,"zones":"")", ends,
                              event_type(transfer));
    path.route_fields = fmt::format(R"("device_id":0,{},"noc_type":"NOC{}","injection_rate":{},"links":[{}])",
                                    ends, transfer.noc, chip_.noc.flit_bytes, fmt::join(links, ","));
    return path;
}

void NpeTimeline::append(const Launch& launch, const std::string& name) {
    if (full_) return;
    last_name_ = name;
    const Cycle offset = end_;
    end_ += launch.span.end;
    double dram_bytes = 0;
    for (const auto& [transfer, completed] : launch.traffic.transfers) {
        full_ = moves_.size() == most_transfers;
        if (full_) {
            end_ = offset + transfer.issued;
            break;
        }
        const Cycle end = std::max(completed == never ? launch.span.end : completed, transfer.issued + 1);
        moves_.push_back({&path_of(transfer), {offset + transfer.issued, offset + end}, transfer.bytes});
        end_ = std::max(end_, offset + end);
        if (map_.is_endpoint(transfer.remote) && !transfer.multicast) dram_bytes += transfer.bytes;
    }
    if (full_) end_ = std::max(end_, moves_.back().span.start + 1);
    if (dram_bytes > 0) dram_busy_cycles_ += dram_bytes / peak_dram_bytes_per_cycle(launch);
    for (const RiscResult& risc : launch.riscs) {
        add_item(zones_[{risc.tile, risc.processor}],
                 fmt::format(R"({{"id":{},"start":{},"end":{},"zones":[]}})", json_string(name),
                             std::min(offset + risc.start, end_), std::min(offset + risc.end, end_)));
    }
}

std::string NpeTimeline::warning() const {
    return fmt::format("warning: tt-npe's timeline holds only the first {}, and ends in {}",
                       counted(most_transfers, "transfer"), json_string(last_name_));
}

std::string NpeTimeline::transfers_text() const {
    std::string text;
    for (std::size_t id = 0; const auto& [path, span, bytes] : moves_) {
        add_item(text, fmt::format(R"({{"id":{0},{1},"total_bytes":{2},"start_cycle":{3},"end_cycle":{4},)"
                                   R"("route":[{{{5},"start_cycle":{3},"end_cycle":{4}}}]}})",
                                   id++, path->fields, bytes, span.start, span.end, path->route_fields));
    }
    return text;
}

std::string NpeTimeline::zones_text() const {
    constexpr std::array processors{"BRISC", "NCRISC", "TRISC_0", "TRISC_1", "TRISC_2"};
    std::string text;
    for (const auto& [risc, zones] : zones_) {
        add_item(text, fmt::format(R"({{"core":{},"proc":"{}","zones":[{}]}})", npe_tile(risc.first),
                                   processors.at(static_cast<std::size_t>(risc.second)), zones));
    }
    return text;
}

std::string NpeTimeline::text() const {
    const Steps steps(*this);
    std::string text = fmt::format(
        R"({{"common_info":{{"version":"1.0.0","mesh_device":{},"arch":{},"congestion_model_name":"stripesim",)"
        R"("num_rows":{},"num_cols":{},"dram_bw_util":{:.3f},{}}},"chips":{{"0":[0,0,0,0]}},)",
        json_string(chip_.name), json_string(tt_metal_architecture(chip_)), map_.plan().height(),
        map_.plan().width(), 100 * dram_busy_cycles_ / static_cast<double>(std::max<Cycle>(end_, 1)),
        steps.overall_fields());
    text.append("\n\"zones\":[\n").append(zones_text());
    text.append("],\n\"timestep_data\":[\n").append(steps.text());
    text.append("],\n\"noc_transfers\":[\n").append(transfers_text()).append("]}\n");
    return text;
}

}  // namespace stripesim
