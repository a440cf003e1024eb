#include <fmt/core.h>

#include "sim/gpu/diagnosis.hpp"
#include "sim/gpu/wording.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

Finding gpu_finding(Severity severity, const char* code, const GpuLabel& label, const std::string& message) {
    return {severity, code, label.name + ' ' + message, label.where};
}

Finding shared_overflow(const GpuRun& run, const GpuLabel& label, std::uint64_t end) {
    return gpu_finding(Severity::warning, "shared-overflow", label,
                       fmt::format("needs {} bytes of shared memory, and {} has {}",
                                   with_commas(static_cast<long long>(end)), run.chip.name,
                                   with_commas(static_cast<long long>(run.chip.spec.shared.bytes))));
}

void add_stream_faults(const GpuRun& run, std::size_t index, std::vector<Finding>& findings) {
    const gpu::Stream& stream = run.workload.streams[index];
    const gpu::StreamCounts& counts = run.counts.streams[index];
    const GpuLabel& label = run.stream_labels[index];
    if (counts.misaligned) {
        findings.push_back(gpu_finding(
            stream.access == gpu::Access::ldmatrix ? Severity::error : Severity::warning, "misaligned", label,
            fmt::format("has a {}-byte access at address {}, which is not a multiple of {}", stream.bytes,
                        *counts.misaligned, stream.bytes)));
        findings.back().fix =
            "Addresses are in bytes: make the base, the pitch and the padding multiples of the access's "
            "size.";
    }
    if (stream.memory == gpu::Memory::shared && counts.end > run.chip.spec.shared.bytes) {
        findings.push_back(shared_overflow(run, label, counts.end));
    }
}

void add_tile_faults(const GpuRun& run, std::size_t index, std::vector<Finding>& findings) {
    const gpu::Tile& tile = run.workload.tiles[index];
    const gpu::TilePlan& plan = run.counts.tiles[index].plan;
    const GpuLabel& label = run.tile_labels[index];
    for (const gpu::BrokenRule& rule : plan.broken) {
        findings.push_back(gpu_finding(
            Severity::error, "illegal-tile", label,
            fmt::format("breaks the {} rule of a {} {}: {}", name_of(rule.quantity), name_of(plan.kind),
                        describe_operation(tile), describe_rule(rule, run.chip.spec, tile))));
    }
    // An Intel tile goes to registers, so only a box has to fit.
    if (plan.kind == gpu::MessageKind::tma_box && !run.fits_local_memory(index)) {
        findings.push_back(
            shared_overflow(run, label, static_cast<std::uint64_t>(tile.shared_base + plan.shared_bytes)));
    }
}

}  // namespace

std::vector<Finding> find_gpu_faults(const GpuRun& run) {
    std::vector<Finding> findings;
    for (std::size_t i = 0; i < run.counts.streams.size(); ++i) add_stream_faults(run, i, findings);
    for (std::size_t i = 0; i < run.counts.tiles.size(); ++i) add_tile_faults(run, i, findings);
    return findings;
}

}  // namespace stripesim
