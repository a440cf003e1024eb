#include "sim/gpu/gpu_run.hpp"

#include <fmt/core.h>

#include "sim/gpu/diagnosis.hpp"
#include "sim/gpu/read_workload.hpp"
#include "sim/input/scope.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_gpu_tables = 1024;

void refuse_tensix_keys(const Field& root, const GpuChip& chip) {
    for (const char* key : {"kernels", "buffers", "cbs", "semaphores", "measure", "max_cycles"}) {
        if (!root.has(key)) continue;
        root.unevaluated(key).fail(
            fmt::format("this is for Tenstorrent chips, and {} is a GPU. A scenario for a GPU has "
                        "[[streams]] or [[tiles]]",
                        chip.name));
    }
}

std::vector<GpuLabel> read_labels(const std::vector<Field>& tables, const char* noun) {
    if (tables.size() > most_gpu_tables)
        tables[most_gpu_tables].fail(fmt::format("this is past the limit of {} {}s", most_gpu_tables, noun));
    std::vector<GpuLabel> labels;
    labels.reserve(tables.size());
    for (const Field& table : tables) {
        labels.push_back({table.label_or("name", fmt::format("{} {}", noun, labels.size())), table.where()});
    }
    return labels;
}

}  // namespace

GpuTraffic GpuRun::traffic(bool written) const {
    const gpu::Memory memory = uses_global_memory() ? gpu::Memory::global : gpu::Memory::shared;
    GpuTraffic total;
    for (std::size_t i = 0; i < counts.streams.size(); ++i) {
        const gpu::Stream& stream = workload.streams[i];
        if (stream.memory != memory || (stream.access == gpu::Access::store) != written) continue;
        total.requests +=
            memory == gpu::Memory::global ? counts.streams[i].requests : counts.streams[i].instructions;
        total.bytes += counts.streams[i].bytes;
    }
    for (std::size_t i = 0; i < counts.tiles.size(); ++i) {
        if ((workload.tiles[i].op == gpu::TileOp::store) != written) continue;
        total.requests += counts.tiles[i].cache_lines;
        total.bytes += counts.tiles[i].bytes;
    }
    return total;
}

double GpuRun::gbps() const {
    return ns() > 0 ? static_cast<double>(traffic(false).bytes + traffic(true).bytes) / ns() : 0;
}

std::uint64_t GpuRun::wasted_bytes() const {
    std::uint64_t wasted = 0;
    for (const gpu::StreamCounts& stream : counts.streams) wasted += stream.wasted_bytes;
    for (const gpu::TileCounts& tile : counts.tiles) wasted += tile.wasted_bytes;
    return wasted;
}

std::uint64_t GpuRun::messages() const {
    std::uint64_t total = 0;
    for (const gpu::TileCounts& tile : counts.tiles) total += tile.plan.messages.size();
    return total;
}

bool GpuRun::fits_registers(std::size_t tile) const {
    return !chip.spec.xe || counts.tiles[tile].plan.register_bytes <= chip.spec.xe->register_file_bytes();
}

bool GpuRun::fits_local_memory(std::size_t tile) const {
    const std::int64_t end = workload.tiles[tile].shared_base + counts.tiles[tile].plan.shared_bytes;
    return static_cast<std::uint64_t>(end) <= chip.spec.shared.bytes;
}

bool is_gpu_scenario(const Scenario& scenario) {
    return Scope(scenario).chip_files().family == ChipFamily::gpu;
}

GpuChip gpu_chip_of(const Scenario& scenario) {
    const auto scope = std::make_shared<Scope>(scenario);
    return read_gpu_chip(scope->chip_files(), scope->root().at("chip"), scope);
}

GpuRun run_gpu_scenario(const Scenario& scenario) {
    Scope scope(scenario);
    const Field& root = scope.root();
    GpuRun run;
    run.title = scope.title();
    run.file = scenario.file.string();
    run.params = scope.params();
    run.chip = gpu_chip_of(scenario);
    refuse_tensix_keys(root, run.chip);

    const auto streams = root.items_at("streams");
    const auto tiles = root.items_at("tiles");
    if (streams.empty() && tiles.empty())
        root.fail("there is nothing to run; expected [[streams]] or [[tiles]]");
    Names allowed;
    for (const Field& code : root.items_at("allow"))
        allowed.push_back(gpu_finding_codes.at(code.choice(gpu_finding_codes, "finding")));
    run.stream_labels = read_labels(streams, "stream");
    run.tile_labels = read_labels(tiles, "tile");
    run.workload.tiles = read_tiles(tiles, run.chip);
    run.workload.streams = read_streams(streams, run.chip, scope);

    run.counts = gpu::run_workload(run.chip.spec, run.workload);
    run.bottleneck = find_gpu_bottleneck(run);
    run.findings = find_gpu_faults(run);
    std::erase_if(run.findings,
                  [&](const Finding& finding) { return std::ranges::count(allowed, finding.code) > 0; });
    return run;
}

}  // namespace stripesim
