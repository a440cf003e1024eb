#include "sim/report/launch_row.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "sim/observe/analysis/resources.hpp"

namespace stripesim {
namespace {

KernelDurations kernel_durations(const Launch& launch) {
    std::map<Processor, CycleSpan> processors;
    std::map<NocCoord, CycleSpan> cores;
    Cycle last_start = launch.span.start;
    Cycle first_mover_start = never;
    for (const RiscResult& risc : launch.riscs) {
        const CycleSpan own{risc.start, risc.end};
        for (CycleSpan* span : {&processors.try_emplace(risc.processor, own).first->second,
                                &cores.try_emplace(risc.tile, own).first->second})
            *span = {std::min(span->start, own.start), std::max(span->end, own.end)};
        last_start = std::max(last_start, risc.start);
        if (!is_trisc(risc.processor)) first_mover_start = std::min(first_mover_start, risc.start);
    }
    KernelDurations durations;
    for (const auto& [processor, span] : processors)
        durations.by_processor.at(static_cast<std::size_t>(processor)) = launch.to_ns(span.length());
    for (const auto& [tile, span] : cores) durations.by_core.push_back(launch.to_ns(span.length()));
    if (first_mover_start != never)
        durations.from_data_movement = launch.to_ns(launch.span.end - first_mover_start);
    durations.first_to_last_start = launch.to_ns(last_start - launch.span.start);
    return durations;
}

std::string shape_text(const OpTensor& tensor) {
    return tensor.shape.empty() ? "scalar" : fmt::format("{}", fmt::join(tensor.shape, "x"));
}

std::string shapes_text(const std::vector<OpTensor>& tensors) {
    std::vector<std::string> shapes(tensors.size());
    std::ranges::transform(tensors, shapes.begin(), shape_text);
    return fmt::format("{}", fmt::join(shapes, ", "));
}

}  // namespace

LaunchRow::LaunchRow(const Launch& launch)
    : name(launch.title),
      op(launch.op),
      math_fidelity(launch.math_fidelity),
      ns(launch.ns()),
      durations(kernel_durations(launch)),
      finished(std::ranges::all_of(launch.riscs, &RiscResult::returned)),
      timed(launch.timed),
      bottleneck(launch.bottleneck) {
    for (const RiscResult& risc : launch.riscs) {
        auto& sources = is_trisc(risc.processor) ? compute_sources : data_movement_sources;
        if (!risc.source.empty() && std::ranges::count(sources, risc.source) == 0)
            sources.push_back(risc.source);
    }
    for (const LinkLoad& link : launch.loads.links) {
        link_load +=
            load_of(launch, static_cast<double>(link.flits)) / static_cast<double>(launch.loads.links.size());
    }
    double dram_bytes = 0;
    for (const EndpointLoad& endpoint : launch.loads.endpoints)
        dram_bytes += static_cast<double>(endpoint.bytes_read + endpoint.bytes_written);
    if (dram_bytes > 0) dram_load = load_of(launch, dram_bytes / peak_dram_bytes_per_cycle(launch));
}

double peak_dram_bytes_per_cycle(const Launch& launch) {
    const auto channels = std::ranges::count_if(launch.loads.channels, [&](const ChannelLoad& channel) {
        return launch.map.bank_of(channel.group).has_value();
    });
    return static_cast<double>(channels) * launch.chip.dram.channel_gbps * launch.to_ns(1);
}

std::string describe_op(const PythonOp& op, const std::string& kernel) {
    const std::string& own = op.device_op.empty() ? kernel : op.device_op;
    return op.name.empty() ? own : op.name + ": " + own;
}

std::string describe_shapes(const PythonOp& op) {
    return shapes_text(op.inputs) + (op.outputs.empty() ? "" : " → " + shapes_text(op.outputs));
}

std::string describe_tensor(const OpTensor& tensor) {
    return fmt::format("{} {} {} {}", shape_text(tensor), tensor.dtype, tensor.layout, tensor.memory);
}

}  // namespace stripesim
