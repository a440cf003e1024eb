#include "models/gpu/scheduler.hpp"

#include <algorithm>
#include <queue>

namespace stripesim::gpu {
namespace {

struct UnitPort {
    double free = 0;
    double busy_cycles = 0;
};

struct ComputeUnit {
    UnitPort global;
    UnitPort shared;
};

struct Wavefront {
    Job job;
    std::size_t next = 0;
    /// Whether the next operation has had its turn at the port.
    bool issued = false;
    double complete = 0;
};

/// Moves a wavefront on at `now`, and returns when it is next due.
double advance(Wavefront& wavefront, ComputeUnit& unit, GlobalMemory& memory, double now) {
    const Operation& operation = wavefront.job[wavefront.next];
    wavefront.issued = !wavefront.issued;
    if (wavefront.issued) {
        UnitPort& port = operation.memory == Memory::global ? unit.global : unit.shared;
        port.free = std::max(port.free, now) + operation.cycles;
        port.busy_cycles += operation.cycles;
        return port.free;
    }
    wavefront.complete = std::max(wavefront.complete, now);
    for (const std::uint64_t address : operation.requests) {
        wavefront.complete = std::max(wavefront.complete, memory.serve(now, address, operation.write));
    }
    const bool last = ++wavefront.next == wavefront.job.size();
    return last || wavefront.job[wavefront.next].waits ? wavefront.complete : now;
}

}  // namespace

Timing schedule(const GpuSpec& spec, std::size_t jobs, const std::function<Job(std::size_t)>& job) {
    GlobalMemory memory(spec);
    std::vector<ComputeUnit> units(static_cast<std::size_t>(spec.compute_units));
    std::vector<Wavefront> places(
        std::min(jobs, units.size() * static_cast<std::size_t>(spec.wavefronts_per_unit)));

    using Due = std::pair<double, std::size_t>;
    std::priority_queue<Due, std::vector<Due>, std::greater<>> agenda;
    for (std::size_t place = 0; place < places.size(); ++place) agenda.emplace(0, place);

    Timing timing;
    for (std::size_t launched = 0; !agenda.empty();) {
        const auto [now, place] = agenda.top();
        agenda.pop();
        timing.cycles = now;
        Wavefront& wavefront = places[place];
        while (wavefront.next == wavefront.job.size() && launched < jobs) wavefront = {job(launched++)};
        if (wavefront.next == wavefront.job.size()) continue;
        agenda.emplace(advance(wavefront, units[place % units.size()], memory, now), place);
    }

    timing.channels = memory.loads();
    for (const ComputeUnit& unit : units) {
        timing.global_port_cycles = std::max(timing.global_port_cycles, unit.global.busy_cycles);
        timing.shared_port_cycles = std::max(timing.shared_port_cycles, unit.shared.busy_cycles);
    }
    return timing;
}

}  // namespace stripesim::gpu
