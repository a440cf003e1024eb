#pragma once

#include <cstddef>

#include "sim/report/html/markup.hpp"

namespace stripesim {

Html style_sheet();

/// From pale at 0 to dark red at 1: the one scale of every load in a report.
std::string load_colour(double load);

/// Colours that readers with any common colour blindness can tell apart. They repeat after eight.
const char* series_colour(std::size_t index);

}  // namespace stripesim
