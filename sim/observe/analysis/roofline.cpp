#include <algorithm>

#include "sim/observe/launch.hpp"

namespace stripesim {

std::optional<Roofline> find_roofline(const Launch& launch) {
    const FloorPlan& plan = launch.map.plan();
    double bytes = 0;
    for (const ChannelLoad& channel : launch.loads.channels) bytes += static_cast<double>(channel.bytes);
    double matrix = 0;
    double vector = 0;
    int busy_cores = 0;
    for (const CoprocessorLoad& unit : launch.loads.coprocessors) {
        matrix += unit.matrix;
        vector += unit.vector;
        busy_cores += unit.matrix + unit.vector > 0 ? 1 : 0;
    }
    if (bytes + matrix + vector == 0 || launch.load_span().length() == 0) return std::nullopt;
    const double pins_gbps =
        static_cast<double>(launch.loads.channels.size()) * launch.chip.dram.channel_gbps;
    const int cores = std::max(busy_cores, plan.kernel_width() * plan.kernel_height());
    return Roofline{bytes / pins_gbps, std::max(matrix, vector) / cores * 1000 / launch.chip.clock_mhz};
}

}  // namespace stripesim
