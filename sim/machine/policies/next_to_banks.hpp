#pragma once

#include <vector>

#include "models/floor_plan/floor_plan.hpp"

namespace stripesim {

struct BankOnNoc {
    int bank = 0;
    int noc = 0;
};

/// A core of its own for a reader of each of these banks, of which there are no more than kernels have cores.
/// As in tt-metal's `get_optimal_dram_bank_to_logical_worker_assignment`, a bank's first reader stands just
/// to the right of its endpoint, in the nearest row that is free. Its other readers follow along that row.
std::vector<LogicalCoord> cores_next_to_banks(const FloorPlan& plan, const std::vector<BankOnNoc>& readers);

}  // namespace stripesim
