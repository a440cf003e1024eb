#include "sim/observe/analysis/blame.hpp"

#include <algorithm>

#include "sim/observe/analysis/explain.hpp"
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

bool is_shared(const Resource& resource, const Launch& launch) {
    const auto flows = flows_through(resource, launch);
    return std::ranges::adjacent_find(flows, std::not_equal_to{}, &Flow::local) != flows.end();
}

bool takes_turns(const PaceSetter& pace) {
    return !pace.risc.lines.empty() && pace.issuing + pace.waiting < 0.5;
}

BottleneckKind likeliest_kind(const Blame& blame, const Launch& view) {
    const PaceSetter& pace = blame.pace;
    const double load = blame.resource ? blame.resource->load : 0;
    if (blame.compute && blame.compute->working > std::max({load, pace.issuing, pace.waiting}))
        return BottleneckKind::compute;
    if (!takes_turns(pace) && pace.issuing >= std::max(pace.waiting, load)) return BottleneckKind::issue;
    if (!blame.resource || pace.reserving > std::max(0.5, load)) return BottleneckKind::latency;
    const bool contended = pace.queued || (pace.pushed_back && is_shared(*blame.resource, view));
    return load >= heavy_load || (contended && !takes_turns(pace)) ? kind_of(*blame.resource, view.map)
                                                                   : BottleneckKind::latency;
}

}  // namespace

BlameShares& BlameShares::operator+=(const BlameShares& other) {
    std::ranges::transform(by_kind, other.by_kind, by_kind.begin(), std::plus{});
    return *this;
}

BottleneckKind BlameShares::greatest() const {
    return static_cast<BottleneckKind>(std::ranges::max_element(by_kind) - by_kind.begin());
}

Blame find_blame(const Launch& view, const Launch& whole) {
    Blame blame{find_pace_setter(view)};
    if (const auto suspect = suspect_resource(blame.pace, view, whole))
        blame.resource = true_cause(*suspect, view);
    blame.compute = find_compute_pace(view);
    blame.shares[likeliest_kind(blame, view)] = 1;
    return blame;
}

std::optional<Bottleneck> put_in_words(BottleneckKind kind, const Blame& blame, const Launch& view,
                                       const Launch& whole) {
    const auto& [pace, resource, compute, shares] = blame;
    if (kind == BottleneckKind::compute)
        return compute ? std::optional(explain_compute(*compute, whole)) : std::nullopt;
    if (kind != BottleneckKind::issue && kind != BottleneckKind::latency) {
        if (!resource || kind_of(*resource, view.map) != kind) return std::nullopt;
        return explain_resource(*resource, view);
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
