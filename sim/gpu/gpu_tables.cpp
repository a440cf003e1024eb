#include "sim/gpu/gpu_tables.hpp"

#include <fmt/ranges.h>

#include <map>

#include "sim/gpu/wording.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// More counts than this do not fit a line; the JSON and the report have them.
constexpr std::size_t most_counts_in_line = 32;
constexpr std::size_t most_shapes_in_cell = 9;

std::string count_text(std::uint64_t count) { return with_commas(static_cast<long long>(count)); }

std::string counts_in_line(const std::vector<std::uint64_t>& counts) {
    if (counts.size() > most_counts_in_line) {
        return fmt::format("from {} to {}", count_text(std::ranges::min(counts)),
                           count_text(std::ranges::max(counts)));
    }
    return fmt::format("{}", fmt::join(counts, " "));
}

std::string describe_gpu_traffic(const GpuRun& run, bool written) {
    const auto [requests, bytes] = run.traffic(written);
    return describe_traffic(requests, bytes, run.uses_global_memory() ? "request" : "instruction");
}

void add_channel_rows(const GpuRun& run, Table& table) {
    const gpu::ChannelMap& map = run.chip.spec.map;
    table.rows.push_back({"Wasted", counted(static_cast<long long>(run.wasted_bytes()), "byte")});
    if (map.channels > 1) {
        std::vector<std::uint64_t> requests;
        for (const gpu::ChannelLoad& channel : run.counts.timing.channels)
            requests.push_back(channel.requests);
        table.rows.push_back(
            {"Channels used", fmt::format("{} of {}; requests to each: {}", run.counts.channels_used(),
                                          map.channels, counts_in_line(requests))});
    }
    if (map.banks > 1)
        table.rows.push_back(
            {"Banks used", fmt::format("{} of {}", run.counts.banks_used(), map.channels * map.banks)});
}

Table gpu_headline_table(const GpuRun& run) {
    Table table{{{""}, {""}}};
    table.rows = {
        {"Chip", describe_chip(chip_summary(run.chip))},
        {"Time", fmt::format("{}, {}", counted(run.cycles(), "cycle"), describe_time(run.ns()))},
        {"Bandwidth", fmt::format("{:.1f} GB/s{}", run.gbps(),
                                  run.uses_global_memory() || run.gbps() == 0 ? "" : " of shared memory")},
        {"Reads", describe_gpu_traffic(run, false)},
        {"Writes", describe_gpu_traffic(run, true)}};
    if (run.uses_global_memory()) add_channel_rows(run, table);
    if (const gpu::Conflicts conflicts = run.counts.conflicts(); conflicts.phases > 0) {
        table.rows.push_back({"Conflict degree", std::to_string(conflicts.degree)});
        table.rows.push_back(
            {"Wavefronts", fmt::format("{}; {} without conflicts", count_text(conflicts.wavefronts),
                                       count_text(conflicts.phases))});
    }
    if (!run.counts.tiles.empty()) table.rows.push_back({"Messages", count_text(run.messages())});
    return table;
}

/// The rows of a table of one memory's streams, each begun with what both tables have.
template <class Finish>
std::vector<Table::Row> stream_rows(const GpuRun& run, gpu::Memory memory, const Finish& finish) {
    std::vector<Table::Row> rows;
    for (std::size_t i = 0; i < run.counts.streams.size(); ++i) {
        const gpu::Stream& stream = run.workload.streams[i];
        const gpu::StreamCounts& counts = run.counts.streams[i];
        if (stream.memory != memory || counts.instructions == 0) continue;
        Table::Row row{run.stream_labels[i].name,
                       fmt::format("{}, {} B", name_of(stream.access), stream.bytes),
                       count_text(counts.instructions)};
        for (std::string& cell : finish(counts)) row.emplace_back(std::move(cell));
        rows.push_back(std::move(row));
    }
    return rows;
}

/// Such as `4 of 32x32`, or `2 of 16x32x2` for blocks side by side.
std::string describe_split(const gpu::TilePlan& plan) {
    if (plan.messages.empty()) return "none";
    std::map<gpu::BlockShape, int, std::greater<>> counts;
    for (const gpu::Message& message : plan.messages) ++counts[message.shape];
    std::vector<std::string> shapes;
    shapes.reserve(counts.size());
    for (const auto& [shape, count] : counts) {
        shapes.push_back(fmt::format("{} of {}x{}{}", count, shape.width, shape.height,
                                     shape.count > 1 ? fmt::format("x{}", shape.count) : ""));
    }
    return name_of(plan.kind) + ": " + listed(shapes, most_shapes_in_cell);
}

Table::Cell fit_cell(std::int64_t bytes, bool fits) {
    if (bytes == 0) return "";
    return {fmt::format("{} B, {}", with_commas(bytes), fits ? "fits" : "too large"),
            fits ? Colour::none : Colour::yellow};
}

}  // namespace

ChipSummary chip_summary(const GpuChip& chip) {
    return {chip.name, chip.spec.clock_mhz, "", "", {}, chip.vendor, chip.note};
}

Table global_stream_table(const GpuRun& run) {
    return {{{"Global stream"},
             {"Access"},
             {"Instructions", true},
             {"Requests", true},
             {"Wasted bytes", true},
             {"Channels each", true}},
            stream_rows(run, gpu::Memory::global, [](const gpu::StreamCounts& counts) {
                return Names{count_text(counts.requests), count_text(counts.wasted_bytes),
                             figure(counts.channels_per_instruction())};
            })};
}

Table shared_stream_table(const GpuRun& run) {
    return {{{"Shared stream"},
             {"Access"},
             {"Instructions", true},
             {"Conflict degree", true},
             {"Wavefronts", true},
             {"Ideal", true}},
            stream_rows(run, gpu::Memory::shared, [](const gpu::StreamCounts& counts) {
                const gpu::Conflicts& conflicts = counts.conflicts;
                return Names{std::to_string(conflicts.degree), count_text(conflicts.wavefronts),
                             count_text(conflicts.phases)};
            })};
}

Table tile_table(const GpuRun& run) {
    Table table{{{"Tile"},
                 {"Operation"},
                 {"Messages"},
                 {"Cache lines", true},
                 {"Wasted bytes", true},
                 {"Local memory"}}};
    if (run.chip.spec.xe) table.columns.push_back({"Registers"});
    for (std::size_t i = 0; i < run.counts.tiles.size(); ++i) {
        const gpu::Tile& tile = run.workload.tiles[i];
        const gpu::TileCounts& counts = run.counts.tiles[i];
        Table::Row& row = table.rows.emplace_back(
            Table::Row{run.tile_labels[i].name, fmt::format("{} {}x{}, {} B", describe_operation(tile),
                                                            tile.width, tile.height, tile.element_bytes)});
        if (!counts.plan.broken.empty()) {
            row.emplace_back("illegal: " + name_of(counts.plan.broken.front().quantity), Colour::red);
            continue;
        }
        row.insert(row.end(), {describe_split(counts.plan), count_text(counts.cache_lines),
                               count_text(counts.wasted_bytes),
                               fit_cell(counts.plan.shared_bytes, run.fits_local_memory(i))});
        if (run.chip.spec.xe) row.push_back(fit_cell(counts.plan.register_bytes, run.fits_registers(i)));
    }
    return table;
}

std::vector<std::string> swizzle_remarks(const GpuRun& run) {
    std::vector<std::string> remarks;
    const auto remark_on = [&](const gpu::Swizzle& swizzle) {
        if (!run.chip.spec.tma || swizzle == gpu::Swizzle{}) return;
        const std::string remark = describe_tma_mode(*run.chip.spec.tma, swizzle) + '.';
        if (std::ranges::count(remarks, remark) == 0) remarks.push_back(remark);
    };
    for (const gpu::Stream& stream : run.workload.streams) remark_on(stream.layout.swizzle);
    for (const gpu::Tile& tile : run.workload.tiles) remark_on(tile.swizzle);
    return remarks;
}

std::string run_text(const GpuRun& run) {
    std::string text = printable(run.title) + "\n\n" + table_text(gpu_headline_table(run));
    text += fmt::format("\nBottleneck ({}): {}\n", run.bottleneck.kind, printable(run.bottleneck.sentence));
    if (!run.bottleneck.advice.empty()) text += run.bottleneck.advice + '\n';
    for (const Table& table : {global_stream_table(run), shared_stream_table(run), tile_table(run)}) {
        if (!table.rows.empty()) text += '\n' + table_text(table);
    }
    text += '\n';
    for (const std::string& remark : swizzle_remarks(run)) text += remark + '\n';
    return text + gpu_caveat + '\n';
}

}  // namespace stripesim
