#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/support/document/field.hpp"

/// Cores, banks and ports as a scenario names them.
namespace stripesim {

using Cores = std::vector<LogicalCoord>;

/// Every core that kernels can have, row by row.
Cores all_cores(const FloorPlan& plan);

/// The table's `cores` or `core_ranges`, if it has either.
std::optional<Cores> read_cores(const Field& table, const FloorPlan& plan);

int read_bank(const Field& field, std::size_t banks);
int read_port(const Field& field, const FloorPlan& plan, int bank);

}  // namespace stripesim
