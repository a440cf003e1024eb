#pragma once

#include "sim/observe/launch.hpp"
#include "sim/report/html/markup.hpp"
#include "sim/report/json/summary.hpp"

namespace stripesim {

/// A launch's NoC map and the timeline of one core's five RISCs, in a few kB, so that a page can hold
/// thousands. The launch must have its waits.
Html launch_sketch(const Launch& launch);

/// What all the sketches of a page share: their key, and the chip's tiles.
Html sketch_legend(const ChipSummary& chip);

}  // namespace stripesim
