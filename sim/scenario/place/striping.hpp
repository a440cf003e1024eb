#pragma once

#include <vector>

#include "sim/scenario/place/core_scope.hpp"

namespace stripesim {

struct StripedRisc {
    KernelCore core;
    int noc = 0;
};

/// One of the `[[kernels]]`, on its cores and NoCs.
struct SeatedKernel {
    Field table;
    /// All that is the same on every core.
    Kernel basics;
    Cores cores;
    std::vector<StripedRisc> riscs = {};
};

/// Applies the `bank` and `port` of each kernel in turn. A policy sees the streams of earlier kernels on its
/// NoC, if they have either key. Where the NoCs must not share an endpoint, it leaves the other NoC's ports
/// alone.
void assign_banks_and_ports(Placement& placement, std::vector<SeatedKernel>& kernels);

}  // namespace stripesim
