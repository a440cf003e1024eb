#pragma once

#include "models/floor_plan/floor_plan.hpp"
#include "sim/input/scope.hpp"
#include "sim/scenario/place/program.hpp"

namespace stripesim {

/// What the steps of `place` share. Each adds its part to the program, and its names to the scope.
struct Placement {
    Scope& scope;
    const FloorPlan& plan;
    Program& program;
};

/// `grid`, `dram`, `row_major`, `column_major`, `virtual` and `endpoint`.
void define_grid_names(Placement& placement);
/// `endpoint`, for a kernel on this NoC.
void define_endpoint(Placement& placement, int own_noc);
void place_buffers(Placement& placement);
void place_kernels(Placement& placement);
void place_cbs(Placement& placement);
void place_semaphores(Placement& placement);

/// The compile-time arguments that tt-metal's `TensorAccessorArgs(buffer).append_to` gives. A replicated
/// buffer, or one in a single bank, has those of an interleaved one.
std::vector<std::uint32_t> accessor_words(const Buffer& buffer, const Placement& placement);

/// Gives a name a meaning, unless the user has a param or buffer of that name.
void offer_name(Placement& placement, const std::string& name, const Value& value);
void offer_function(Placement& placement, const std::string& name, Interpreter::Function function);

}  // namespace stripesim
