#pragma once

#include <optional>
#include <string>

#include "sim/observe/analysis/chip_map.hpp"
#include "sim/observe/traffic.hpp"

namespace stripesim {

/// A rate that cannot be passed, from the widths of links and pins alone.
struct Bound {
    double gbps = 0;
    /// What sets it, such as "the DRAM channels".
    std::string cause;
};

/// The most that as many RISCs could sustain with the same mix of transfers, on any cores, NoCs, banks and
/// ports. Nothing if no payload moved.
std::optional<Bound> find_best_rate(const std::vector<Flow>& flows, const ChipSpec& chip, const ChipMap& map);

/// All the channels of one DRAM group.
double group_gbps(const ChipSpec& chip);

}  // namespace stripesim
