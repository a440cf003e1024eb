#pragma once

#include "sim/observe/analysis/chip_map.hpp"
#include "sim/study/tune/workload.hpp"

namespace stripesim {

/// The cycles for which a workload would keep each link, endpoint and DRAM group busy if nothing ever queued.
/// RISCs are added and taken away one at a time, so trying a small change is cheap.
class LoadEstimate {
public:
    /// The workload must outlive it. The higher `power` is, the more the cost is that of the busiest
    /// resource, and the less that of long routes.
    LoadEstimate(const Workload& workload, int power);

    void add(std::size_t risc, const Seat& seat) { change(risc, seat, 1); }
    void remove(std::size_t risc, const Seat& seat) { change(risc, seat, -1); }
    /// The sum of every load raised to the power.
    double cost() const { return cost_; }
    /// Starts again with this layout, and gives its cost.
    double reset(const Layout& layout);

private:
    enum class Part { x_link, y_link, way_in, way_out, request_intake, endpoint, group, count };

    void change(std::size_t risc, const Seat& seat, double sign);
    void load(std::size_t resource, double cycles);
    std::size_t resource(Part part, int noc, std::size_t tile) const;
    const std::vector<std::size_t>& path(int noc, NocCoord from, NocCoord to);

    const Workload& workload_;
    int power_;
    ChipMap map_;
    std::size_t tiles_;
    /// In bytes a cycle: a group, and an endpoint for writes and for reads.
    double group_rate_;
    std::array<double, 2> endpoint_rates_;
    std::vector<std::vector<std::size_t>> paths_;
    std::vector<double> loads_;
    std::vector<double> costs_;
    double cost_ = 0;
};

}  // namespace stripesim
