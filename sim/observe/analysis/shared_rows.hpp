#pragma once

#include <string>

#include "sim/observe/analysis/chip_map.hpp"

namespace stripesim {

struct Launch;

/// The pairs of distinct DRAM endpoints that took requests from one NoC and lie on one row.
struct SharedRows {
    /// A pair that is in use on both NoCs counts once.
    int count = 0;
    /// Such as "first: ports 0.0 and 4.0 on row 0"; empty if there is none.
    std::string first;
};

SharedRows find_shared_rows(const Launch& launch);

}  // namespace stripesim
