#include "sim/observe/analysis/time_split.hpp"

#include <algorithm>
#include <numeric>

namespace stripesim {
namespace {

KernelTime take_together(const std::vector<const RiscResult*>& riscs) {
    KernelTime kernel;
    kernel.first = riscs.front();
    std::map<std::pair<SourceLocation, Activity>, Cycle> lines;
    for (const RiscResult* risc : riscs) {
        ++kernel.riscs;
        kernel.earliest_end = std::min(kernel.earliest_end, risc->end);
        kernel.latest_end = std::max(kernel.latest_end, risc->end);
        kernel.split.add(*risc);
        if (!risc->itemised) continue;
        for (const LineTime& line : risc->lines) {
            lines[{line.where, line.activity}] += line.cycles;
            kernel.lines_cycles += line.cycles;
        }
        for (const auto& [name, zone] : risc->zones) {
            kernel.zones[name].count += zone.count;
            kernel.zones[name].cycles += zone.cycles;
        }
    }
    for (const auto& [key, cycles] : lines) kernel.lines.push_back({key.first, key.second, cycles});
    std::ranges::stable_sort(kernel.lines, std::greater{}, &LineTime::cycles);
    return kernel;
}

}  // namespace

void TimeSplit::add(const RiscResult& risc) {
    for (const LineTime& line : risc.lines)
        cycles_.at(static_cast<std::size_t>(line.activity)) += line.cycles;
}

Cycle TimeSplit::barriers() const {
    return (*this)[Activity::read_barrier] + (*this)[Activity::write_barrier] +
           (*this)[Activity::write_flush];
}

Cycle TimeSplit::total() const { return std::accumulate(cycles_.begin(), cycles_.end(), Cycle{0}); }

double TimeSplit::share(Cycle cycles) const {
    return static_cast<double>(cycles) / static_cast<double>(std::max<Cycle>(total(), 1));
}

std::vector<KernelTime> kernel_times(const Launch& launch) {
    std::map<std::pair<int, Processor>, std::vector<const RiscResult*>> by_kernel;
    for (const RiscResult& risc : launch.riscs) by_kernel[{risc.kernel, risc.processor}].push_back(&risc);
    std::vector<KernelTime> kernels;
    kernels.reserve(by_kernel.size());
    for (const auto& [key, riscs] : by_kernel) kernels.push_back(take_together(riscs));
    return kernels;
}

}  // namespace stripesim
