#include "sim/observe/analysis/bottleneck.hpp"

#include <algorithm>

#include "sim/observe/analysis/explain.hpp"
#include "sim/observe/analysis/pace_setter.hpp"
#include "sim/observe/launch.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// A resource this busy is the limit if the RISCs mostly wait for transfers.
constexpr double heavy_load = 0.6;
constexpr double nearly_as_busy = 0.88;

/// In a run to the end, a resource cannot set the time if all its users finish well before the last RISC.
bool holds_up_the_end(const std::vector<Flow>& users, const Launch& launch) {
    const Cycle nearly_the_end = launch.span.end - launch.cycles() / 20;
    return launch.window || std::ranges::any_of(launch.riscs, [&](const RiscResult& risc) {
               return risc.end >= nearly_the_end &&
                      std::ranges::any_of(users, [&](const Flow& flow) { return is_of(flow, risc); });
           });
}

/// The busiest resource of the chip, or the busiest on the pace setter's own way if that explains more.
std::optional<Resource> suspect_resource(const PaceSetter& pace, const Launch& launch) {
    const auto busiest = limiting_resource(launch);
    if (!busiest) return busiest;
    const auto users = flows_through(*busiest, launch);
    if (std::ranges::any_of(users, [&](const Flow& flow) { return is_of(flow, pace.risc); })) return busiest;

    const auto own = limiting_resource_of(pace.flows, launch);
    if (own && busiest->load < saturated_load && own->load >= nearly_as_busy * busiest->load) return own;
    // Queues spread, so a RISC that stands in one may be held up by a resource that it does not use.
    return pace.queued || pace.pushed_back || holds_up_the_end(users, launch) ? busiest : own;
}

/// Two resources look full for another's sake. An endpoint holds reads that a full channel has yet to serve;
/// and a link that carries one endpoint's data is as full as that endpoint, plus a few passing requests.
Resource true_cause(const Resource& resource, const Launch& launch) {
    std::optional<Resource> cause;
    if (resource.part == Resource::Part::endpoint) {
        cause = limiting_resource(launch, [&](const Resource& other) {
            return other.part == Resource::Part::channel &&
                   launch.map.plan().group_at(resource.tile) == other.group;
        });
    } else if (resource.part == Resource::Part::link) {
        const auto flows = flows_through(resource, launch);
        if (flows.empty() || !launch.map.is_endpoint(flows[0].remote)) return resource;
        if (std::ranges::count(flows, flows[0].remote, &Flow::remote) != std::ssize(flows)) return resource;
        cause = limiting_resource(launch, [&](const Resource& other) {
            return other.part != Resource::Part::link && other.part != Resource::Part::channel &&
                   other.noc == resource.noc && other.tile == flows[0].remote;
        });
    }
    return cause && cause->load >= nearly_as_busy * resource.load ? *cause : resource;
}

bool is_shared(const Resource& resource, const Launch& launch) {
    const auto flows = flows_through(resource, launch);
    return std::ranges::adjacent_find(flows, std::not_equal_to{}, &Flow::local) != flows.end();
}

Bottleneck weigh_limits(const Launch& launch) {
    const PaceSetter pace = find_pace_setter(launch);
    const auto resource = suspect_resource(pace, launch);
    const bool takes_turns = !pace.risc.lines.empty() && pace.issuing + pace.waiting < 0.5;
    const bool issue_bound =
        !takes_turns && pace.issuing >= std::max(pace.waiting, resource ? resource->load : 0);
    const bool reserving = !issue_bound && pace.reserving > std::max(0.5, resource ? resource->load : 0);
    if (resource && !issue_bound && !reserving) {
        const bool contended = pace.queued || (pace.pushed_back && is_shared(*resource, launch));
        if (resource->load >= heavy_load || (contended && !takes_turns)) {
            return explain_resource(true_cause(*resource, launch), launch);
        }
    }
    Bottleneck found = issue_bound   ? explain_issue(pace)
                       : reserving   ? explain_reserving(pace)
                       : takes_turns ? explain_turns(pace)
                                     : explain_latency(pace);
    found.tiles = {pace.risc.tile};
    if (resource) {
        found.evidence = "The nearest limit, " + resource_name(*resource, launch.map) + ", is " +
                         percent(resource->load) + " busy.";
    }
    return found;
}

}  // namespace

std::string_view name_of(BottleneckKind kind) {
    constexpr std::array names{"endpoint", "link", "channel", "request-rate", "issue", "latency"};
    return names.at(static_cast<std::size_t>(kind));
}

Bottleneck find_bottleneck(const Launch& launch) {
    if (launch.riscs.empty()) return {BottleneckKind::issue, "nowhere", 0, "No kernel ran.", ""};
    Bottleneck found = weigh_limits(launch);
    if (!launch.window && launch.has_errors() && !std::ranges::all_of(launch.riscs, &RiscResult::returned)) {
        found.advice = "The run stopped on an error, so these figures cover only its start: fix that first.";
    }
    return found;
}

}  // namespace stripesim
