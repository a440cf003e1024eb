#include "sim/observe/analysis/compute_pace.hpp"

#include <algorithm>
#include <map>

#include "sim/observe/analysis/resources.hpp"
#include "sim/observe/analysis/time_split.hpp"

namespace stripesim {
namespace {

/// Two floors under the time for which a core's compute kernel works. The first misses its waits for its
/// own results, in a CB; the second, the time in which it overlaps with the data's movement.
struct ComputeFloors {
    Cycle alive = 0;
    Cycle waiting = 0;
    Cycle movers_busy = 0;

    Cycle working() const { return alive - std::min(waiting, movers_busy); }
};

}  // namespace

std::vector<NocCoord> computing_tiles(const Launch& launch) {
    std::vector<NocCoord> tiles;
    for (const CoprocessorLoad& unit : launch.loads.coprocessors) {
        if (unit.unpackers[0] + unit.unpackers[1] + unit.vector + unit.packers > 0)
            tiles.push_back(unit.tile);
    }
    std::ranges::sort(tiles);
    return tiles;
}

std::optional<ComputePace> find_compute_pace(const Launch& launch) {
    const std::vector<NocCoord> tiles = computing_tiles(launch);
    std::map<NocCoord, ComputeFloors> cores;
    for (const RiscResult& risc : launch.riscs) {
        if (!std::ranges::binary_search(tiles, risc.tile)) continue;
        const TimeSplit split(risc);
        ComputeFloors& core = cores[risc.tile];
        if (is_trisc(risc.processor)) {
            core.alive = std::max(core.alive, split.total());
            core.waiting += split[Activity::circular_buffer];
        } else {
            core.movers_busy += split.total() - split[Activity::circular_buffer];
        }
    }
    if (cores.empty()) return std::nullopt;
    const auto& [tile, core] =
        *std::ranges::max_element(cores, {}, [](const auto& each) { return each.second.working(); });
    return ComputePace{tile, load_of(launch, static_cast<double>(std::max<Cycle>(core.working(), 0)))};
}

}  // namespace stripesim
