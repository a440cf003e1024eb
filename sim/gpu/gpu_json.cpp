#include "models/gpu/tma.hpp"
#include "sim/gpu/gpu_tables.hpp"
#include "sim/gpu/read_values.hpp"
#include "sim/gpu/wording.hpp"
#include "sim/report/json/json_parts.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/support/system/value_json.hpp"

namespace stripesim {
namespace {

using nlohmann::json;

/// A full list of a huge tile's messages would help nobody.
constexpr std::size_t most_listed_messages = 1024;

void add_swizzle(json& record, const gpu::Swizzle& swizzle, const gpu::GpuSpec& spec) {
    record["swizzle"] = json_of(swizzle_value(swizzle));
    if (!spec.tma) return;
    const auto found = gpu::find_tma_mode(*spec.tma, swizzle);
    const auto* mode = std::get_if<gpu::TmaMode>(&found);
    json& tma = record["tma"];
    tma["legal"] = mode != nullptr;
    tma["sentence"] = describe_tma_mode(*spec.tma, swizzle);
    if (mode == nullptr) return;
    tma["mode"] = tma_mode_name(*mode);
    tma["base_bytes"] = mode->base_bytes();
}

json stream_json(const GpuRun& run, std::size_t index) {
    const gpu::Stream& stream = run.workload.streams[index];
    const gpu::StreamCounts& counts = run.counts.streams[index];
    json record;
    record["name"] = run.stream_labels[index].name;
    record["memory"] = name_of(stream.memory);
    record["op"] = name_of(stream.access);
    record["lanes"] = stream.lanes;
    record["steps"] = stream.steps();
    record["instructions"] = counts.instructions;
    record["bytes"] = counts.bytes;
    record["requests"] = counts.requests;
    record["wasted_bytes"] = counts.wasted_bytes;
    record["channels_per_instruction"] = counts.channels_per_instruction();
    record["conflict_degree"] = counts.conflicts.degree;
    record["wavefronts"] = counts.conflicts.wavefronts;
    record["ideal_wavefronts"] = counts.conflicts.phases;
    record["first_step"] = json::array();
    for (const std::uint64_t address : stream.steps() > 0 ? stream.addresses_of(0) : stream.addresses) {
        record["first_step"].push_back(address == gpu::idle_lane ? json(false) : json(address));
    }
    add_swizzle(record, stream.layout.swizzle, run.chip.spec);
    return record;
}

json message_json(const gpu::Message& message) {
    return {{"x", message.x},
            {"y", message.y},
            {"width", message.shape.width},
            {"height", message.shape.height},
            {"blocks", message.shape.count}};
}

json tile_json(const GpuRun& run, std::size_t index) {
    const gpu::Tile& tile = run.workload.tiles[index];
    const gpu::TileCounts& counts = run.counts.tiles[index];
    const gpu::TilePlan& plan = counts.plan;
    json record;
    record["name"] = run.tile_labels[index].name;
    record["op"] = describe_operation(tile);
    record["kind"] = name_of(plan.kind);
    record["legal"] = plan.broken.empty();
    record["broken_rules"] = json_list(plan.broken, [&](const gpu::BrokenRule& rule) {
        return json{{"rule", name_of(rule.quantity)}, {"sentence", describe_rule(rule, run.chip.spec, tile)}};
    });
    record["messages"] = plan.messages.size();
    record["split"] = json_list(
        std::span(plan.messages).first(std::min(plan.messages.size(), most_listed_messages)), message_json);
    record["bytes"] = counts.bytes;
    record["cache_lines"] = counts.cache_lines;
    record["line_accesses"] = counts.line_accesses;
    record["wasted_bytes"] = counts.wasted_bytes;
    record["register_bytes"] = plan.register_bytes;
    record["fits_registers"] = run.fits_registers(index);
    record["local_memory_bytes"] = plan.shared_bytes;
    record["fits_local_memory"] = run.fits_local_memory(index);
    if (run.chip.spec.tma) add_swizzle(record, tile.swizzle, run.chip.spec);
    return record;
}

void add_tiles(json& fields, const GpuRun& run) {
    fields["tiles"] = json::array();
    std::uint64_t cache_lines = 0;
    std::int64_t register_bytes = 0;
    bool fits_registers = true;
    bool fits_local_memory = true;
    for (std::size_t i = 0; i < run.counts.tiles.size(); ++i) {
        fields["tiles"].push_back(tile_json(run, i));
        cache_lines += run.counts.tiles[i].cache_lines;
        register_bytes = std::max(register_bytes, run.counts.tiles[i].plan.register_bytes);
        fits_registers = fits_registers && run.fits_registers(i);
        fits_local_memory = fits_local_memory && run.fits_local_memory(i);
    }
    fields["messages"] = run.messages();
    fields["cache_lines"] = cache_lines;
    fields["register_bytes"] = register_bytes;
    fields["fits_registers"] = fits_registers;
    fields["fits_local_memory"] = fits_local_memory;
}

void add_memories(json& fields, const GpuRun& run) {
    fields["channels_used"] = run.counts.channels_used();
    fields["banks_used"] = run.counts.banks_used();
    fields["wasted_bytes"] = run.wasted_bytes();
    json& channels = fields["channels"] = json::array();
    for (const gpu::ChannelLoad& channel : run.counts.timing.channels) {
        json record;
        record["channel"] = channels.size();
        record["requests"] = channel.requests;
        record["bytes"] = channel.requests * static_cast<std::uint64_t>(run.chip.spec.global.request_bytes);
        record["load"] = run.share(channel.busy_cycles);
        record["banks"] = channel.bank_requests;
        channels.push_back(std::move(record));
    }
    const gpu::Conflicts conflicts = run.counts.conflicts();
    fields["conflict_degree"] = conflicts.degree;
    fields["wavefronts"] = conflicts.wavefronts;
    fields["ideal_wavefronts"] = conflicts.phases;
    fields["shared_banks"] = conflicts.bank_words;
}

}  // namespace

json result_json(const GpuRun& run) {
    json fields;
    fields["format"] = json_format;
    fields["title"] = run.title;
    fields["note"] = gpu_caveat;
    fields["cycles"] = run.cycles();
    fields["ns"] = run.ns();
    fields["window_cycles"] = 0;
    fields["reads"] = run.traffic(false).requests;
    fields["writes"] = run.traffic(true).requests;
    fields["bytes_read"] = run.traffic(false).bytes;
    fields["bytes_written"] = run.traffic(true).bytes;
    fields["gbps"] = run.gbps();
    fields["chip"] = chip_summary(run.chip);
    fields["bottleneck"] = run.bottleneck;
    fields["findings"] = json_list(run.findings, finding_json);
    fields["riscs"] = fields["links"] = fields["streams"] = json::array();
    for (std::size_t i = 0; i < run.counts.streams.size(); ++i)
        fields["streams"].push_back(stream_json(run, i));
    add_tiles(fields, run);
    add_memories(fields, run);

    json& configuration = fields["configuration"];
    configuration["chip"] = json_of(run.chip.constants);
    configuration["file"] = run.file;
    configuration["params"] = json::object();
    for (const auto& [name, value] : run.params) configuration["params"][name] = value;
    return fields;
}

}  // namespace stripesim
