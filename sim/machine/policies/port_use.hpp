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

    /// The ports of a bank that this NoC may choose from, in order. There is always one.
    const std::vector<int>& open_ports(int bank) const { return open_ports_[static_cast<std::size_t>(bank)]; }
    /// tt-metal's port if that is open, or else the first that is.
    int usual_port(int bank) const;
    /// It does nothing to the bank's last open port.
    void close_port(int bank, int port);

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
    std::vector<std::vector<int>> open_ports_;
};

/// Both NoCs' use. On a chip with `endpoint_errata`, a port that one NoC takes is closed to the other.
class NocPorts {
public:
    explicit NocPorts(const FloorPlan& plan);

    const PortUse& on(int noc) const { return uses_[static_cast<std::size_t>(noc)]; }
    void take(int noc, int bank, int port);
    /// Takes a port of every bank, so that the other NoC's policies leave this one something to choose.
    void reserve(int noc);
    void add_stream(int noc, int bank, int port) {
        uses_[static_cast<std::size_t>(noc)].add_stream(bank, port);
    }

private:
    std::vector<PortUse> uses_;
};

}  // namespace stripesim
