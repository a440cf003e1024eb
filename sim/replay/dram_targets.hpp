#pragma once

#include <optional>
#include <string>

#include "sim/replay/script.hpp"

namespace stripesim {

/// A trace has no addresses. This gives each DRAM transfer the bytes that follow the last one's in its bank,
/// taking the RISCs in turn, which is how the cores of a program usually split a tensor.
void assign_dram_addresses(const FloorPlan& floor_plan, Scripts& scripts);

}  // namespace stripesim
