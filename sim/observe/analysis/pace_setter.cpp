#include "sim/observe/analysis/pace_setter.hpp"

#include <algorithm>
#include <set>

#include "sim/observe/analysis/compute_pace.hpp"
#include "sim/observe/analysis/time_split.hpp"

namespace stripesim {
namespace {

/// Transfers that take this many times their idle round trip are standing in queues.
constexpr double queued_round_trips = 2.5;
/// The share of its time that a RISC must lose to a blocked NIU, in commands and flushes, to count as pushed
/// back.
constexpr double pushed_back_share = 0.25;

/// A core that ends early may only have got ahead of the rest, so its RISCs count half.
const RiscResult& busiest_risc(const Launch& launch) {
    const std::vector<NocCoord> computing = computing_tiles(launch);
    const std::set<NocCoord> ending_late = tiles_ending_late(launch);
    return *std::ranges::max_element(launch.riscs, {}, [&](const RiscResult& risc) {
        if (is_trisc(risc.processor) && std::ranges::binary_search(computing, risc.tile)) return Cycle{-1};
        return TimeSplit(risc).own() * (ending_late.contains(risc.tile) ? 2 : 1);
    });
}

}  // namespace

std::set<NocCoord> tiles_ending_late(const Launch& launch) {
    std::set<NocCoord> tiles;
    for (const RiscResult& risc : launch.riscs) {
        if (ends_late(risc, launch)) tiles.insert(risc.tile);
    }
    return tiles;
}

PaceSetter find_pace_setter(const Launch& launch) {
    PaceSetter pace{busiest_risc(launch)};
    std::ranges::copy_if(launch.traffic.flows, std::back_inserter(pace.flows),
                         [&](const Flow& flow) { return is_of(flow, pace.risc); });
    pace.totals = total_flows(pace.flows, launch);
    pace.queued = pace.totals.latency > queued_round_trips * pace.totals.idle_latency;

    // Even on an idle chip a command buffer is busy while a command starts, and while a write's flits leave.
    const TimeSplit split(pace.risc);
    const auto period =
        static_cast<double>(std::max<Cycle>(launch.window ? launch.window->length() : split.total(), 1));
    double starting = 0;
    double sending = 0;
    for (const Flow& flow : pace.flows) {
        const bool read = flow.kind == TransferKind::read;
        starting += static_cast<double>(flow.requests) *
                    (read ? launch.chip.niu.request_cycles : launch.chip.niu.write_cycles) / period;
        if (!read) sending += static_cast<double>(flow.bytes) / launch.chip.noc.flit_bytes / period;
        if (flow.multicast) {
            const NocSpec& noc = launch.chip.noc;
            const int cycles =
                noc.reservation_cycles +
                (noc.reservation_hop_cycles + noc.release_hop_cycles) * launch.map.payload_hops(flow);
            pace.reserving += static_cast<double>(flow.requests - flow.linked) * cycles / period;
        }
    }
    pace.reserving = std::min(pace.reserving, 1.0);
    const double on_niu = split.share(split[Activity::niu]);
    starting = std::min(starting, on_niu);
    pace.issuing = split.share(split[Activity::running]) + starting;
    pace.waiting = split.share(split.barriers()) + on_niu - starting;
    pace.pushed_back =
        on_niu + split.share(split[Activity::write_flush]) - starting - sending > pushed_back_share;
    return pace;
}

}  // namespace stripesim
