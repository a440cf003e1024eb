#pragma once

#include "sim/scenario/place/placement.hpp"

namespace stripesim {

/// Reads what the kernel is compiled with, and its common arguments, for the core that is in scope.
void read_shared_arguments(const Field& table, const Placement& placement, Kernel& kernel);

/// The named runtime arguments and then the unnamed ones, for the core that is in scope.
std::vector<std::uint32_t> read_runtime_arguments(const Field& table);

/// Whether `read_shared_arguments` gave both the same.
bool same_shared_arguments(const Kernel& a, const Kernel& b);

}  // namespace stripesim
