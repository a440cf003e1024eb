#include "sim/device/capture/captured_launch.hpp"

#include <fmt/core.h>

namespace stripesim {

std::string layout_of(const ChipSpec& chip) {
    const FloorPlan plan(chip.floor_plan);
    std::string text = chip.architecture + "; columns";
    for (int x = 0; x < plan.logical_width(); ++x)
        text += fmt::format(" {}", plan.to_noc(LogicalCoord{x, 0}).x);
    text += "; rows";
    for (int y = 0; y < plan.logical_height(); ++y)
        text += fmt::format(" {}", plan.to_noc(LogicalCoord{0, y}).y);
    text += "; banks in groups";
    for (const DramBank& bank : plan.banks()) text += fmt::format(" {}", bank.group);
    return text;
}

}  // namespace stripesim
