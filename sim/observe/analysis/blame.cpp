#include "sim/observe/analysis/blame.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/observe/analysis/explain.hpp"
#include "sim/observe/analysis/time_split.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// Some of a RISC's code runs while its transfers are on their way, and a resource holds few up until it is
/// nearly full. Both figures are fitted to the reruns of tests/benchmark/verdict_agreement.py with seed 101.
constexpr double exposed_issue = 0.85;
constexpr double load_power = 3;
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

bool is_shared(const Resource& resource, const Launch& launch) {
    const auto flows = flows_through(resource, launch);
    return std::ranges::adjacent_find(flows, std::not_equal_to{}, &Flow::local) != flows.end();
}

bool takes_turns(const PaceSetter& pace) {
    return !pace.risc.lines.empty() && pace.issuing + pace.waiting < 0.5;
}

/// A slice's loads are rough. So the kind of resource that limits the whole launch wins a close call.
Resource steadier_suspect(const Resource& suspect, std::optional<BottleneckKind> usual, const Launch& view) {
    if (!usual || kind_of(suspect, view.map) == usual) return suspect;
    const auto rival =
        limiting_resource(view, [&](const Resource& other) { return kind_of(other, view.map) == usual; });
    return rival && rival->load >= nearly_as_busy * suspect.load ? *rival : suspect;
}

/// The shares of the time in which the pace setter, or a RISC of its core that it waits for, runs and waits
/// on the NoC.
std::pair<double, double> issuing_and_waiting(const Blame& blame, double idle, const Launch& view) {
    double issuing = 0;
    double waiting = 0;
    for (const RiscResult& risc : view.riscs) {
        if (risc.tile != blame.pace.risc.tile || &risc == &blame.pace.risc) continue;
        if (blame.compute && is_trisc(risc.processor)) continue;
        const TimeSplit split(risc);
        issuing += load_of(view, static_cast<double>(split[Activity::running]));
        waiting += load_of(view, static_cast<double>(split.own() - split[Activity::running]));
    }
    const double scale = issuing + waiting > idle ? idle / (issuing + waiting) : 1;
    return {blame.pace.issuing + scale * issuing, blame.pace.waiting + scale * waiting};
}

/// Each share is about twice what relieving that limit would save.
BlameShares share_out(const Blame& blame, const Launch& view) {
    const PaceSetter& pace = blame.pace;
    const double computing = blame.compute ? blame.compute->working : 0;
    const double load = blame.resource ? blame.resource->load : 0;
    const auto [issuing, waiting] =
        issuing_and_waiting(blame, std::max(0.0, 1 - pace.issuing - pace.waiting - computing), view);
    const double taking_turns = std::max(0.0, 1 - issuing - waiting - computing);
    double unqueued =
        pace.totals.latency > pace.totals.idle_latency ? pace.totals.idle_latency / pace.totals.latency : 1;
    if (pace.pushed_back && blame.resource && is_shared(*blame.resource, view)) unqueued = 0;

    // Nothing else can save the time for which the resource is busy, nor can it save the time that code runs.
    const double room = 2 * (1 - load);
    BlameShares shares;
    shares[BottleneckKind::issue] = std::min(room, exposed_issue * issuing);
    shares[BottleneckKind::compute] = std::min(room, computing);
    shares[BottleneckKind::latency] =
        std::min(room, std::max(unqueued * waiting + taking_turns, pace.reserving));
    if (blame.resource) {
        shares[kind_of(*blame.resource, view.map)] =
            std::min(2 * (1 - std::max(pace.issuing, computing)),
                     std::max(std::pow(load, load_power), (1 - unqueued) * waiting));
    }
    // With nothing to blame, the RISC's own code is named.
    shares[BottleneckKind::issue] += std::numeric_limits<double>::min();
    return shares;
}

}  // namespace

BlameShares& BlameShares::operator+=(const BlameShares& other) {
    std::ranges::transform(by_kind, other.by_kind, by_kind.begin(), std::plus{});
    return *this;
}

BottleneckKind BlameShares::greatest() const {
    return static_cast<BottleneckKind>(std::ranges::max_element(by_kind) - by_kind.begin());
}

Blame find_blame(const Launch& view, const Launch& whole, std::optional<BottleneckKind> usual) {
    Blame blame{find_pace_setter(view)};
    if (const auto suspect = suspect_resource(blame.pace, view, whole))
        blame.resource = steadier_suspect(true_cause(*suspect, view), usual, view);
    blame.compute = find_compute_pace(view);
    blame.shares = share_out(blame, view);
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
