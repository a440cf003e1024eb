#include "sim/observe/analysis/blame.hpp"

#include <algorithm>

#include "sim/observe/analysis/explain.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr double nearly_as_busy = 0.88;

/// In a run to the end, a resource cannot set the time if all its users finish well before the last RISC.
bool holds_up_the_end(const std::vector<Flow>& users, const Launch& launch) {
    return launch.window || std::ranges::any_of(launch.riscs, [&](const RiscResult& risc) {
               return ends_late(risc, launch) &&
                      std::ranges::any_of(users, [&](const Flow& flow) { return is_of(flow, risc); });
           });
}

/// The busiest resource of the chip, or the busiest on the pace setter's own way if that explains more.
std::optional<Resource> suspect_resource(const PaceSetter& pace, const Launch& launch, const Launch& whole) {
    const auto busiest = limiting_resource(launch);
    if (!busiest) return busiest;
    const auto users = flows_through(*busiest, launch);
    if (std::ranges::any_of(users, [&](const Flow& flow) { return is_of(flow, pace.risc); })) return busiest;

    const auto own = limiting_resource_of(pace.flows, launch);
    if (own && busiest->load < saturated_load && own->load >= nearly_as_busy * busiest->load) return own;
    // Queues spread, so a RISC that stands in one may be held up by a resource that it does not use.
    return pace.queued || pace.pushed_back || holds_up_the_end(users, whole) ? busiest : own;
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

bool takes_turns(const PaceSetter& pace) {
    return !pace.risc.lines.empty() && pace.issuing + pace.waiting < 0.5;
}

}  // namespace

Blame find_blame(const Launch& view, const Launch& whole, const std::optional<Resource>& usual) {
    using enum BottleneckKind;
    Blame blame{find_pace_setter(view)};
    if (blame.pace.totals.requests == 0 && blame.pace.waiting > 0) {
        // It waits for transfers that complete in a later slice.
        std::vector<Flow> flows = whole.traffic.flows;
        std::erase_if(flows, [&](const Flow& flow) { return !is_of(flow, blame.pace.risc); });
        blame.pace.totals = total_flows(flows, whole);
    }
    for (const BottleneckKind kind : {endpoint, link, channel, request_rate}) {
        const auto of_kind = [&](const Resource& resource) { return kind_of(resource, view.map) == kind; };
        if (const auto resource = limiting_resource(view, of_kind)) blame.busiest[kind] = *resource;
    }
    if (const auto suspect = suspect_resource(blame.pace, view, whole)) {
        Resource prime = true_cause(*suspect, view);
        // A slice's loads are rough. So the kind of resource that limits the whole launch wins a close call.
        if (usual && kind_of(*usual, view.map) != kind_of(prime, view.map)) {
            const auto rival = blame.busiest.find(kind_of(*usual, view.map));
            if (rival != blame.busiest.end() && rival->second.load >= nearly_as_busy * prime.load)
                prime = rival->second;
        }
        blame.resource = blame.busiest[kind_of(prime, view.map)] = prime;
    }
    blame.compute = find_compute_pace(view);
    blame.shares = share_out(blame, view, usual ? usual->load : 0);
    return blame;
}

std::optional<Bottleneck> put_in_words(BottleneckKind kind, const Blame& blame, const Launch& view,
                                       const Launch& whole) {
    const auto& [pace, busiest, resource, compute, shares] = blame;
    if (kind == BottleneckKind::compute)
        return compute ? std::optional(explain_compute(*compute, whole)) : std::nullopt;
    if (kind != BottleneckKind::issue && kind != BottleneckKind::latency) {
        return busiest.contains(kind) ? std::optional(explain_resource(busiest.at(kind), view))
                                      : std::nullopt;
    }
    Bottleneck found = kind == BottleneckKind::issue ? explain_issue(pace)
                       : pace.reserving > 0.5        ? explain_reserving(pace)
                       : takes_turns(pace)           ? explain_turns(pace)
                                                     : explain_latency(pace);
    found.tiles = {pace.risc.tile};
    if (resource) {
        found.evidence = "The nearest limit, " + resource_name(*resource, view.map) + ", is " +
                         percent(resource->load) + " busy.";
    }
    return found;
}

}  // namespace stripesim
