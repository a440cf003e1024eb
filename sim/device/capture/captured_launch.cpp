#include "sim/device/capture/captured_launch.hpp"

#include <fmt/format.h>

namespace stripesim {

std::string layout_of(const ChipSpec& chip) {
    const FloorPlan plan(chip.floor_plan);
    std::vector<int> columns;
    std::vector<int> rows;
    std::vector<int> groups;
    for (int x = 0; x < plan.logical_width(); ++x) columns.push_back(plan.to_noc(LogicalCoord{x, 0}).x);
    for (int y = 0; y < plan.logical_height(); ++y) rows.push_back(plan.to_noc(LogicalCoord{0, y}).y);
    for (const DramBank& bank : plan.banks()) groups.push_back(bank.group);
    return fmt::format("{}; columns {}; rows {}; banks in groups {}", chip.architecture,
                       fmt::join(columns, " "), fmt::join(rows, " "), fmt::join(groups, " "));
}

}  // namespace stripesim
