#pragma once

#include <string>
#include <vector>

#include "sim/machine/policies/port_use.hpp"

namespace stripesim {

struct BankReader {
    NocCoord tile;
    /// The NoC that it reads through.
    const PortUse* noc = nullptr;
};

/// Gives each reader the bank that holds its data.
struct BankPolicy {
    std::string name;
    /// In one line, for users.
    std::string rule;
    std::vector<int> (*assign)(const std::vector<BankReader>& readers, int banks, int cursor);
};

const std::vector<BankPolicy>& bank_policies();

}  // namespace stripesim
