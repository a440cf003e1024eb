#pragma once

#include <string>

#include "sim/tune/search_space.hpp"

namespace stripesim {

/// A rate that no layout in a search space can pass, from the widths of links and pins alone.
struct Bound {
    double gbps = 0;
    /// What sets it, such as "the DRAM channels".
    std::string cause;
};

Bound physical_bound(const SearchSpace& space);

/// All the channels of one DRAM group.
double group_gbps(const ChipSpec& chip);

}  // namespace stripesim
