#pragma once

#include <optional>
#include <vector>

#include "sim/scenario/place/program.hpp"

namespace stripesim {

/// All that the search can choose for one RISC.
struct Seat {
    LogicalCoord core;
    int noc = 0;
    std::optional<int> bank;
    /// By bank.
    std::vector<int> ports;

    auto operator<=>(const Seat&) const = default;
};

/// In the order of kernels, then cores.
using Layout = std::vector<Seat>;

Layout layout_of(const Program& program);

}  // namespace stripesim
