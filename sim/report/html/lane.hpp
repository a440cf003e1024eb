#pragma once

#include "sim/observe/launch.hpp"
#include "sim/report/html/markup.hpp"

namespace stripesim {

const char* activity_colour(Activity activity);

/// What a RISC did during `span`, as strokes from (x, y) on. However many waits it has, the lane has so many
/// cells of two units each, so that a page stays small.
Html lane_svg(const RiscResult& risc, CycleSpan span, int cells, int x, int y);

}  // namespace stripesim
