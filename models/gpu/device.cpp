#include "models/gpu/device.hpp"

#include <unordered_set>

#include "models/gpu/block_1d.hpp"
#include "models/gpu/block_2d.hpp"
#include "models/gpu/tma.hpp"

namespace stripesim::gpu {
namespace {

/// False if no lane takes part.
bool count_lanes(const Instruction& instruction, StreamCounts& counts) {
    const auto bytes = static_cast<std::uint64_t>(instruction.bytes);
    const std::uint64_t before = counts.bytes;
    for (const std::uint64_t address : instruction.addresses) {
        if (address == idle_lane) continue;
        counts.bytes += bytes;
        counts.end = std::max(counts.end, address + bytes);
        if (address % bytes != 0 && !counts.misaligned) counts.misaligned = address;
    }
    return counts.bytes > before;
}

std::size_t channels_reached(const ChannelMap& map, const std::vector<std::uint64_t>& requests) {
    std::unordered_set<int> channels;
    for (const std::uint64_t address : requests) channels.insert(map.locate(address).channel);
    return channels.size();
}

void add_step(const GpuSpec& spec, const Stream& stream, std::size_t step, StreamCounts& counts, Job& job) {
    const std::vector<std::uint64_t> addresses = stream.addresses_of(step);
    const auto lanes = static_cast<std::size_t>(spec.lanes);
    const auto request_bytes = static_cast<std::uint64_t>(spec.global.request_bytes);
    const std::size_t start = job.size();
    for (std::size_t first = 0; first < addresses.size(); first += lanes) {
        const Instruction instruction{
            stream.access, stream.bytes,
            std::span(addresses).subspan(first, std::min(lanes, addresses.size() - first))};
        if (!count_lanes(instruction, counts)) continue;
        ++counts.instructions;
        Operation operation{
            .memory = stream.memory, .write = stream.access == Access::store, .waits = job.size() == start};
        if (stream.memory == Memory::global) {
            operation.requests = coalesce(instruction, request_bytes);
            operation.cycles = static_cast<double>(operation.requests.size());
            counts.requests += operation.requests.size();
            counts.wasted_bytes += operation.requests.size() * request_bytes - different_bytes(instruction);
            counts.channel_visits += channels_reached(spec.map, operation.requests);
        } else {
            const Conflicts conflicts = count_conflicts(spec.shared, instruction);
            operation.cycles = static_cast<double>(conflicts.wavefronts);
            counts.conflicts.add(conflicts);
        }
        job.push_back(std::move(operation));
    }
}

struct TileEngine {
    TilePlan plan;
    int message_cycles = 0;
};

TileEngine plan_tile(const GpuSpec& spec, const Tile& tile) {
    if (spec.tma) return {plan_tma_boxes(*spec.tma, tile), spec.tma->message_cycles};
    if (!spec.xe) return {};
    return {spec.xe->block_2d.hardware ? plan_blocks_2d(*spec.xe, tile)
                                       : plan_blocks_1d(*spec.xe, spec.global.request_bytes, tile),
            spec.xe->message_cycles};
}

/// A message holds the port a cycle for each line that it touches. Only a line's first touch goes to memory.
Job tile_job(const GpuSpec& spec, const Tile& tile, TileCounts& counts) {
    auto [plan, message_cycles] = plan_tile(spec, tile);
    const auto line_bytes = static_cast<std::uint64_t>(spec.global.request_bytes);
    std::unordered_set<std::uint64_t> fetched;
    Job job;
    for (const Message& message : plan.messages) {
        Operation operation{.write = tile.op == TileOp::store};
        std::uint64_t lines = 0;
        std::optional<std::uint64_t> previous;
        for (const auto& [address, bytes] : footprint(tile, plan.kind, message)) {
            counts.bytes += bytes;
            for (std::uint64_t line = address - address % line_bytes; line < address + bytes;
                 line += line_bytes) {
                if (line != previous) ++lines;
                previous = line;
                if (fetched.insert(line).second) operation.requests.push_back(line);
            }
        }
        counts.line_accesses += lines;
        operation.cycles = message_cycles + static_cast<double>(lines);
        job.push_back(std::move(operation));
    }
    counts.plan = std::move(plan);
    counts.cache_lines = fetched.size();
    counts.wasted_bytes = std::max(counts.bytes, counts.cache_lines * line_bytes) - counts.bytes;
    return job;
}

}  // namespace

Conflicts Counts::conflicts() const {
    Conflicts all;
    for (const StreamCounts& stream : streams) all.add(stream.conflicts);
    return all;
}

int Counts::channels_used() const {
    return static_cast<int>(
        std::ranges::count_if(timing.channels, [](const ChannelLoad& load) { return load.requests > 0; }));
}

int Counts::banks_used() const {
    std::ptrdiff_t used = 0;
    for (const ChannelLoad& load : timing.channels) {
        used += std::ssize(load.bank_requests) - std::ranges::count(load.bank_requests, 0U);
    }
    return static_cast<int>(used);
}

std::optional<MessageKind> message_kind(const GpuSpec& spec) {
    if (spec.tma) return MessageKind::tma_box;
    if (spec.xe) return spec.xe->block_2d.hardware ? MessageKind::block_2d : MessageKind::block_1d;
    return std::nullopt;
}

Counts run_workload(const GpuSpec& spec, const Workload& workload) {
    const std::vector<Stream>& streams = workload.streams;
    const std::vector<Tile>& tiles = workload.tiles;
    Counts counts{std::vector<StreamCounts>(streams.size()), std::vector<TileCounts>(tiles.size()), {}};
    std::size_t steps = 0;
    for (const Stream& stream : streams) steps = std::max(steps, stream.steps());

    counts.timing = schedule(spec, tiles.size() + steps, [&](std::size_t index) {
        if (index < tiles.size()) return tile_job(spec, tiles[index], counts.tiles[index]);
        const std::size_t step = index - tiles.size();
        Job job;
        for (std::size_t i = 0; i < streams.size(); ++i) {
            if (step < streams[i].steps()) add_step(spec, streams[i], step, counts.streams[i], job);
        }
        return job;
    });
    return counts;
}

}  // namespace stripesim::gpu
