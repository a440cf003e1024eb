#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/observe/analysis/blame.hpp"
#include "sim/observe/analysis/time_split.hpp"

namespace stripesim {
namespace {

// These four are fitted to reruns of launches drawn as by tests/benchmark/verdict_agreement.py, with seeds
// above 100.
/// Some of a RISC's code runs while its transfers are on their way.
constexpr double exposed_issue = 0.85;
constexpr double latency_weight = 2.2;
constexpr double queueing_weight = 1.3;
/// A resource, or a kernel in a pipeline, holds few up until it is nearly full.
double pressure_of(double load) { return load * load * load; }

/// No relief can save the time for which something else is busy.
double room_beside(double load) { return 2 * (1 - load); }

bool is_shared(const Resource& resource, const Launch& launch) {
    const auto flows = flows_through(resource, launch);
    return std::ranges::adjacent_find(flows, std::not_equal_to{}, &Flow::local) != flows.end();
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

/// A RISC's waits on the NoC, split as its transfers' time is.
struct WaitParts {
    double queueing = 0;
    double on_the_wire = 0;
    double avoidable = 0;
};

WaitParts split_wait(double waiting, const Blame& blame, const Launch& view) {
    const FlowTotals& totals = blame.pace.totals;
    if (blame.pace.pushed_back && blame.resource && is_shared(*blame.resource, view)) return {waiting, 0, 0};
    if (totals.requests == 0) return {0, 0, waiting / latency_weight};
    const double each_cycle = waiting / std::max(totals.latency, totals.idle_latency);
    return {each_cycle * std::max(0.0, totals.latency - totals.idle_latency),
            each_cycle * totals.request_bytes / view.chip.noc.flit_bytes,
            each_cycle * totals.avoidable_latency};
}

}  // namespace

BlameShares& BlameShares::operator+=(const BlameShares& other) {
    std::ranges::transform(by_kind, other.by_kind, by_kind.begin(), std::plus{});
    return *this;
}

BottleneckKind BlameShares::greatest() const {
    return static_cast<BottleneckKind>(std::ranges::max_element(by_kind) - by_kind.begin());
}

BlameShares share_out(const Blame& blame, const Launch& view, double usual_load) {
    const PaceSetter& pace = blame.pace;
    const ComputePace compute = blame.compute.value_or(ComputePace{});
    const double computing = std::max(compute.alone, pressure_of(compute.busy));
    const auto [issuing, waiting] =
        issuing_and_waiting(blame, std::max(0.0, 1 - pace.issuing - pace.waiting - computing), view);
    const double taking_turns = std::max(0.0, 1 - issuing - waiting - computing);
    const WaitParts wait = split_wait(std::max(0.0, waiting - pace.reserving), blame, view);
    const double load = blame.resource ? blame.resource->load : 0;
    const double room = std::min(1.0, room_beside(std::max(load, compute.busy)));

    BlameShares shares;
    // With nothing to blame, the RISC's own code is named.
    shares[BottleneckKind::issue] =
        std::clamp(std::min(room, exposed_issue * issuing), std::numeric_limits<double>::min(), 1.0);
    shares[BottleneckKind::compute] = std::min(computing, room_beside(usual_load));
    shares[BottleneckKind::latency] =
        std::min(room, latency_weight * wait.avoidable + taking_turns + pace.reserving);
    if (!blame.resource) return shares;

    double all_pressure = 0;
    for (const auto& [kind, resource] : blame.busiest) all_pressure += pressure_of(resource.load);
    for (const auto& [kind, resource] : blame.busiest) {
        const double pressure = pressure_of(resource.load);
        const double queues = queueing_weight * wait.queueing * pressure / all_pressure;
        const bool is_prime = kind == kind_of(*blame.resource, view.map);
        shares[kind] = std::min(room_beside(std::max(pace.issuing, compute.busy)),
                                std::max(is_prime ? pressure : 0, queues));
        if (kind == BottleneckKind::link) shares[kind] += std::min(room, wait.on_the_wire);
    }
    return shares;
}

}  // namespace stripesim
