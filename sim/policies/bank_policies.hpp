#pragma once

#include <string>
#include <vector>

#include "sim/policies/port_use.hpp"

namespace stripesim {

/// Gives each reader the bank that holds its data.
struct BankPolicy {
    std::string name;
    /// In one line, for users.
    std::string rule;
    std::vector<int> (*assign)(const PortUse& use, const std::vector<NocCoord>& readers, int cursor);
};

const std::vector<BankPolicy>& bank_policies();

}  // namespace stripesim
