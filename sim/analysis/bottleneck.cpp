#include "sim/analysis/bottleneck.hpp"

#include <algorithm>

#include "sim/analysis/explain.hpp"
#include "sim/analysis/time_split.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// One this busy is the limit if the RISCs mostly wait for transfers.
constexpr double heavy_load = 0.6;
/// Transfers that take this many times their idle round trip are standing in queues.
constexpr double queued_round_trips = 2.5;
constexpr double nearly_as_busy = 0.88;

/// The RISC with the most time of its own. One that waits on a CB or a semaphore is held up by another.
std::size_t pace_setter(const Result& result) {
    const auto own_time = [](const RiscResult& risc) {
        const TimeSplit split(risc);
        return split.total() - split.on_others();
    };
    return static_cast<std::size_t>(std::ranges::max_element(result.riscs, {}, own_time) -
                                    result.riscs.begin());
}

/// In a run to the end, a resource cannot set the time if all its users finish well before the last RISC.
bool holds_up_the_end(const Resource& resource, const Result& result, const ChipMap& map,
                      const std::vector<std::vector<Flow>>& flows, std::size_t pace_setter) {
    if (result.window) return true;
    const Cycle nearly_the_end = result.span.end - result.cycles() / 20;
    const auto uses_it = [&](const Flow& flow) { return serves(resource, flow, map); };
    for (std::size_t i = 0; i < flows.size(); ++i) {
        if ((i == pace_setter || result.riscs[i].end >= nearly_the_end) &&
            std::ranges::any_of(flows[i], uses_it))
            return true;
    }
    return false;
}

/// Two resources that look full for another's sake. An endpoint holds reads that a full channel has yet to
/// serve; and a link that carries one endpoint's data is as full as that endpoint, plus a few passing
/// requests.
Resource true_cause(const Resource& resource, const Result& result, const ChipMap& map) {
    std::optional<Resource> cause;
    if (resource.part == Resource::Part::endpoint) {
        cause = limiting_resource(result, [&](const Resource& other) {
            return other.part == Resource::Part::channel && map.plan().group_at(resource.tile) == other.group;
        });
    } else if (resource.part == Resource::Part::link) {
        const auto flows = flows_through(resource, result, map);
        if (flows.empty() || !map.is_endpoint(flows[0].remote)) return resource;
        if (std::ranges::count(flows, flows[0].remote, &Flow::remote) != std::ssize(flows)) return resource;
        cause = limiting_resource(result, [&](const Resource& other) {
            return other.part != Resource::Part::link && other.part != Resource::Part::channel &&
                   other.noc == resource.noc && other.tile == flows[0].remote;
        });
    }
    return cause && cause->load >= nearly_as_busy * resource.load ? *cause : resource;
}

Bottleneck weigh_limits(const Result& result, const ChipMap& map) {
    const auto flows = flows_by_risc(result);
    const std::size_t slowest = pace_setter(result);
    const RiscResult& risc = result.riscs[slowest];
    const TimeSplit split(risc);
    const FlowTotals own = total_flows(flows[slowest], result.chip, map);
    const bool queued = own.latency > queued_round_trips * own.idle_latency;

    auto resource = limiting_resource(result);
    if (resource && !queued && !holds_up_the_end(*resource, result, map, flows, slowest)) {
        resource = limiting_resource(result, [&](const Resource& candidate) {
            return std::ranges::any_of(flows[slowest],
                                       [&](const Flow& flow) { return serves(candidate, flow, map); });
        });
    }
    const double load = resource ? resource->load : 0;

    // A command buffer stays busy either because the NoC pushes back, or at the NIU's own pace.
    const bool pushed_back = queued || load >= heavy_load;
    const Cycle waiting = split.barriers() + (pushed_back ? split[Activity::niu] : 0);
    const Cycle issuing = split.total() - split.on_others() - waiting;
    const bool takes_turns = split.on_others() > issuing + waiting;
    const bool issue_bound = !takes_turns && issuing >= waiting && split.share(issuing) >= load;
    if (resource && !issue_bound && (load >= heavy_load || (queued && !takes_turns)))
        return explain_resource(true_cause(*resource, result, map), result, map);

    Bottleneck found = issue_bound   ? explain_issue(risc, split.share(issuing), own)
                       : takes_turns ? explain_turns(risc, split.share(split.on_others()))
                                     : explain_latency(risc, split.share(waiting), own);
    found.tiles = {risc.tile};
    if (resource)
        found.evidence =
            "The busiest resource, " + resource_name(*resource, map) + ", is " + percent(load) + " busy.";
    return found;
}

}  // namespace

std::string_view name_of(BottleneckKind kind) {
    constexpr std::array names{"endpoint", "link", "channel", "request-rate", "issue", "latency"};
    return names.at(static_cast<std::size_t>(kind));
}

Bottleneck find_bottleneck(const Result& result, const ChipMap& map) {
    if (result.riscs.empty()) return {BottleneckKind::issue, "nowhere", 0, "No kernel ran.", ""};
    Bottleneck found = weigh_limits(result, map);
    if (!result.window && result.has_errors() && !std::ranges::all_of(result.riscs, &RiscResult::returned)) {
        found.advice = "The run stopped on an error, so these figures cover only its start: fix that first.";
    }
    return found;
}

}  // namespace stripesim
