#pragma once

#include <string>

#include "sim/replay/script.hpp"

namespace stripesim {

/// A trace has no addresses. This gives each DRAM transfer the bytes that follow the last one's in its bank,
/// taking the RISCs in turn, which is how the cores of a program usually split a tensor.
void assign_dram_addresses(const FloorPlan& floor_plan, Scripts& scripts);

/// Sends the DRAM transfers, which must have their addresses, through the port or policy of this name. Each
/// RISC is a stream for each bank that it uses. Throws `InputError` if there is no such name, or if those
/// ports can hang the card.
void apply_port_policy(const FloorPlan& floor_plan, const std::string& name, Scripts& scripts);

/// For each bank, the port that the script last reaches it through, or else tt-metal's.
std::vector<int> ports_used(const FloorPlan& floor_plan, const Script& script, int noc);

}  // namespace stripesim
