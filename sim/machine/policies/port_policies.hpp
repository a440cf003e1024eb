#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/machine/policies/port_use.hpp"

namespace stripesim {

/// Chooses the endpoint through which a core reaches a bank.
struct PortPolicy {
    std::string name;
    /// In one line, for users.
    std::string rule;
    /// It keeps to the open ports, unless it is a table. A table that the firmware rules out throws
    /// `InputError`.
    std::function<int(const PortUse& use, NocCoord core, int bank)> choose;
};

/// The chip's tt-metal tables, and then the policies that every chip has.
std::vector<PortPolicy> port_policies(const FloorPlanSpec& chip);

}  // namespace stripesim
