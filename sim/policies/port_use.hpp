#pragma once

#include <vector>

#include "models/floor_plan/floor_plan.hpp"
#include "models/noc/routes.hpp"

namespace stripesim {

struct BankPort {
    int bank = 0;
    int port = 0;
    NocCoord tile;
};

/// What a policy can know: the DRAM endpoints as one NoC reaches them, and the streams placed so far.
class PortUse {
public:
    /// The floor plan must outlive it.
    PortUse(const FloorPlan& plan, int noc);

    const FloorPlan& plan() const { return plan_; }
    int noc() const { return noc_; }
    int banks() const { return static_cast<int>(plan_.banks().size()); }
    int ports() const { return static_cast<int>(plan_.banks().front().ports.size()); }
    NocCoord tile(int bank, int port) const;
    int response_hops(int bank, int port, NocCoord core) const;

    void add_stream(int bank, int port);
    int streams(int bank, int port) const { return streams_[index(bank, port)]; }
    /// The endpoints that have a stream, in the order in which each got its first.
    const std::vector<BankPort>& in_use() const { return in_use_; }

private:
    std::size_t index(int bank, int port) const;

    const FloorPlan& plan_;
    int noc_;
    Routes routes_;
    std::vector<int> streams_;
    std::vector<BankPort> in_use_;
};

}  // namespace stripesim
