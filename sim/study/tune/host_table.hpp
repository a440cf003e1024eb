#pragma once

#include <map>
#include <string>

#include "sim/scenario/place/program.hpp"

namespace stripesim {

/// C++ arrays with each kernel's logical cores in the order of their work, and each core's NoC and bank.
std::string api_table(const Program& program);

/// C++ arrays with each core's NoC, bank and DRAM endpoints, in translated coordinates, for the `[[kernels]]`
/// in `entries`. Those that map to true get an endpoint for every bank, and the rest for their own.
std::string host_table(const Program& program, const std::map<std::size_t, bool>& entries);

}  // namespace stripesim
