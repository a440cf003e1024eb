#pragma once

#include <array>

#include "sim/place/core_scope.hpp"
#include "sim/policies/port_policies.hpp"

namespace stripesim {

struct StripedRisc {
    KernelCore core;
    int noc = 0;
};

/// Applies the `bank` and `port` of each kernel in turn. A policy sees the streams of earlier kernels on its
/// NoC, if they have either key.
class Striping {
public:
    explicit Striping(Placement& placement);

    /// Fills in the bank and the ports of each of the kernel's cores.
    void assign(const Field& table, CoreScope& scope, std::vector<StripedRisc>& riscs);

private:
    void enter(CoreScope& scope, const std::vector<StripedRisc>& riscs, std::size_t position);
    void assign_banks(const Field& table, CoreScope& scope, std::vector<StripedRisc>& riscs);
    void assign_port(const Field& field, int bank, StripedRisc& risc) const;
    const PortUse& chosen_streams(int noc) const { return chosen_streams_[static_cast<std::size_t>(noc)]; }

    Placement& placement_;
    std::vector<PortPolicy> policies_;
    Names policy_names_;
    /// For each NoC.
    std::array<PortUse, noc_count> chosen_streams_;
};

}  // namespace stripesim
