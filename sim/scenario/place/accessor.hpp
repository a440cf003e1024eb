#pragma once

#include "models/floor_plan/floor_plan.hpp"
#include "sim/scenario/place/program.hpp"

namespace stripesim {

/// The compile-time arguments that tt-metal's `TensorAccessorArgs(buffer).append_to` gives. A replicated
/// buffer, or one in a single bank, has those of an interleaved one.
std::vector<std::uint32_t> accessor_words(const Buffer& buffer, const Program& program,
                                          const FloorPlan& plan);

}  // namespace stripesim
