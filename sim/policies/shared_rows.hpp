#pragma once

#include <span>

#include "sim/policies/port_use.hpp"

namespace stripesim {

/// The pairs of distinct DRAM endpoints in use that lie on one row of one NoC.
struct SharedRows {
    int count = 0;
    std::optional<std::pair<Endpoint, Endpoint>> first;
};

/// A pair that is in use on both NoCs counts once.
SharedRows find_shared_rows(std::span<const PortUse> nocs);

}  // namespace stripesim
