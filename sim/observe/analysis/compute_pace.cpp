#include "sim/observe/analysis/compute_pace.hpp"

#include <algorithm>
#include <map>

#include "sim/observe/analysis/pace_setter.hpp"
#include "sim/observe/analysis/resources.hpp"
#include "sim/observe/analysis/time_split.hpp"

namespace stripesim {
namespace {

struct CoreTimes {
    Cycle alive = 0;
    Cycle movers_busy = 0;
    Cycle triscs_alive = 0;
    Cycle triscs_on_cbs = 0;
    Cycle most_running = 0;

    void add(const RiscResult& risc) {
        const TimeSplit split(risc);
        alive = std::max(alive, split.total());
        if (!is_trisc(risc.processor)) {
            movers_busy += split.total() - split[Activity::circular_buffer];
            return;
        }
        triscs_alive = std::max(triscs_alive, split.total());
        triscs_on_cbs += split[Activity::circular_buffer];
        most_running = std::max(most_running, split[Activity::running]);
    }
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
    const std::set<NocCoord> late = tiles_ending_late(launch);
    std::map<NocCoord, CoreTimes> cores;
    for (const RiscResult& risc : launch.riscs) {
        if (late.contains(risc.tile) && std::ranges::binary_search(tiles, risc.tile))
            cores[risc.tile].add(risc);
    }
    std::optional<ComputePace> pace;
    const auto share = [&](Cycle cycles) {
        return load_of(launch, static_cast<double>(std::max<Cycle>(cycles, 0)));
    };
    for (const auto& [tile, core] : cores) {
        const ComputePace own{tile,
                              share(std::max(core.triscs_alive - core.triscs_on_cbs, core.most_running)),
                              share(std::min(core.triscs_alive, core.alive - core.movers_busy))};
        const ComputePace others = pace.value_or(own);
        pace = {own.working() > others.working() ? tile : others.tile, std::max(own.busy, others.busy),
                std::max(own.alone, others.alone)};
    }
    return pace;
}

}  // namespace stripesim
