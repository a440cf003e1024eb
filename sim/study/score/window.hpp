#pragma once

#include "sim/study/score/measurement.hpp"

namespace stripesim {

/// If a row moves more than `most_bytes`, gives it a shorter run of the same traffic, whose cycles are scaled
/// up. That has fewer transactions, and then shorter ones, but at least one whole packet for each pair of
/// cores.
void choose_window(Measurement& measurement, double most_bytes, std::uint32_t packet_bytes);

}  // namespace stripesim
