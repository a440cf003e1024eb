#include "sim/analysis/bottleneck.hpp"

#include <algorithm>

#include "sim/analysis/explain.hpp"
#include "sim/analysis/time_split.hpp"

namespace stripesim {
namespace {

/// A resource this busy is the limit whatever the RISCs do, since round trips leave gaps even in a full one.
constexpr double saturated_load = 0.85;
/// One this busy is the limit if the RISCs mostly wait for transfers.
constexpr double heavy_load = 0.6;
/// Transfers that take this many times their idle round trip are standing in queues.
constexpr double queued_round_trips = 2.5;

/// The RISC with the most time of its own. One that waits on a CB or a semaphore is held up by another.
const RiscResult& pace_setter(const Result& result) {
    return *std::ranges::max_element(result.riscs, {}, [](const RiscResult& risc) {
        const TimeSplit split(risc);
        return split.total() - split[Activity::circular_buffer] - split[Activity::semaphore];
    });
}

std::vector<Flow> flows_of(const RiscResult& risc, const Result& result) {
    std::vector<Flow> flows;
    std::ranges::copy_if(result.traffic.flows, std::back_inserter(flows), [&](const Flow& flow) {
        return flow.local == risc.tile && flow.processor == risc.processor;
    });
    return flows;
}

}  // namespace

std::string_view name_of(BottleneckKind kind) {
    constexpr std::array names{"endpoint", "link", "channel", "request-rate", "issue", "latency"};
    return names.at(static_cast<std::size_t>(kind));
}

Bottleneck find_bottleneck(const Result& result, const ChipMap& map) {
    if (result.riscs.empty()) return {BottleneckKind::issue, "nowhere", 0, "No kernel ran.", ""};
    const auto resource = limiting_resource(result);
    const double load = resource ? resource->load : 0;
    if (resource && load >= saturated_load) return explain_resource(*resource, result, map);

    const RiscResult& risc = pace_setter(result);
    const TimeSplit split(risc);
    const FlowTotals own = total_flows(flows_of(risc, result), result.chip, map);
    const bool queued = own.latency > queued_round_trips * own.idle_latency;
    // A command buffer stays busy either because the NoC pushes back, or at the NIU's own pace.
    const Cycle waiting = split.barriers() + (queued ? split[Activity::niu] : 0);
    const Cycle issuing = split[Activity::running] + (queued ? 0 : split[Activity::niu]);
    if (issuing >= waiting && split.share(issuing) >= load)
        return explain_issue(risc, split.share(issuing), own);
    if (resource && (load >= heavy_load || queued)) return explain_resource(*resource, result, map);
    return explain_latency(risc, split.share(waiting), own);
}

}  // namespace stripesim
