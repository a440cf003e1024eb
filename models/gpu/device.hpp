#pragma once

#include "models/gpu/scheduler.hpp"
#include "models/gpu/shared_memory.hpp"
#include "models/gpu/tile.hpp"

namespace stripesim::gpu {

/// Each step is one job, which makes that step's access of every stream in turn. Each tile is a job too.
struct Workload {
    std::vector<Stream> streams;
    std::vector<Tile> tiles = {};
};

struct StreamCounts {
    std::uint64_t instructions = 0;
    /// What the lanes asked for.
    std::uint64_t bytes = 0;
    /// To global memory, after coalescing.
    std::uint64_t requests = 0;
    /// In those requests, and wanted by no lane.
    std::uint64_t wasted_bytes = 0;
    /// The different channels that each instruction reached, summed.
    std::uint64_t channel_visits = 0;
    Conflicts conflicts;
    /// One past the highest byte.
    std::uint64_t end = 0;
    /// The first address that is no multiple of the access's size.
    std::optional<std::uint64_t> misaligned;

    double channels_per_instruction() const {
        return instructions == 0 ? 0
                                 : static_cast<double>(channel_visits) / static_cast<double>(instructions);
    }
};

struct TileCounts {
    TilePlan plan;
    /// Those of the tile that lie inside its surface.
    std::uint64_t bytes = 0;
    /// Different lines, each of which is one request; and lines counted again for each message on them.
    std::uint64_t cache_lines = 0;
    std::uint64_t line_accesses = 0;
    /// In those lines and not in the tile.
    std::uint64_t wasted_bytes = 0;
};

struct Counts {
    std::vector<StreamCounts> streams;
    std::vector<TileCounts> tiles;
    Timing timing;

    Conflicts conflicts() const;
    int channels_used() const;
    /// Pairs of a channel and one of its banks.
    int banks_used() const;
};

/// Nothing if the chip cannot move tiles.
std::optional<MessageKind> message_kind(const GpuSpec& spec);

/// Tiles need a chip that can move them, and streams in shared memory one whose banks are known.
Counts run_workload(const GpuSpec& spec, const Workload& workload);

}  // namespace stripesim::gpu
