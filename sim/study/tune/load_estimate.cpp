#include "sim/study/tune/load_estimate.hpp"

#include <algorithm>

#include "sim/observe/analysis/resources.hpp"
#include "sim/study/tune/bound.hpp"

namespace stripesim {
namespace {

double bytes_a_cycle(double gbps, const ChipSpec& chip) { return gbps * 1000 / chip.clock_mhz; }

}  // namespace

LoadEstimate::LoadEstimate(const Workload& workload, int power)
    : workload_(workload),
      power_(power),
      map_(workload.program.chip),
      tiles_(static_cast<std::size_t>(map_.plan().tile_count())),
      paths_(noc_count * tiles_ * tiles_),
      loads_(resource(Part::count, 0, 0)),
      costs_(loads_) {
    const ChipSpec& chip = workload.program.chip;
    group_rate_ = bytes_a_cycle(group_gbps(chip), chip);
    for (const bool reading : {false, true})
        endpoint_rates_[reading] = bytes_a_cycle(endpoint_ceiling_gbps(chip, reading), chip);
}

std::size_t LoadEstimate::resource(Part part, int noc, std::size_t tile) const {
    return (static_cast<std::size_t>(part) * noc_count + static_cast<std::size_t>(noc)) * tiles_ + tile;
}

const std::vector<std::size_t>& LoadEstimate::path(int noc, NocCoord from, NocCoord to) {
    const FloorPlan& plan = map_.plan();
    auto& path =
        paths_[(static_cast<std::size_t>(noc) * tiles_ + plan.index(from)) * tiles_ + plan.index(to)];
    if (!path.empty()) return path;
    path = {resource(Part::way_out, noc, plan.index(from)), resource(Part::way_in, noc, plan.index(to))};
    for (const Link& link : map_.routes(noc).route(from, to)) {
        path.push_back(
            resource(link.from.y == link.to.y ? Part::x_link : Part::y_link, noc, plan.index(link.from)));
    }
    return path;
}

void LoadEstimate::load(std::size_t resource, double cycles) {
    const double total = loads_[resource] += cycles;
    double cost = total;
    for (int k = 1; k < power_; ++k) cost *= total;
    cost_ += cost - costs_[resource];
    costs_[resource] = cost;
}

void LoadEstimate::change(std::size_t risc, const Seat& seat, double sign) {
    const ChipSpec& chip = workload_.program.chip;
    const FloorPlan& plan = map_.plan();
    const NocCoord core = plan.to_noc(seat.core);
    for (const Demand& demand : workload_.riscs[risc].demands) {
        const int noc = seat.noc ^ demand.on_other_noc;
        const double requests = sign * demand.requests;
        const double bytes = sign * demand.bytes;
        NocCoord remote = demand.target == Demand::Target::own_core ? core : demand.other_core;
        if (demand.in_dram()) {
            const auto number = static_cast<std::size_t>(demand.bank_from(seat));
            const DramBank& bank = plan.banks()[number];
            remote = bank.ports[static_cast<std::size_t>(seat.ports[number])];
            load(resource(Part::request_intake, noc, plan.index(remote)),
                 requests * chip.dram.request_cycles);
            load(resource(Part::endpoint, noc, plan.index(remote)), bytes / endpoint_rates_[demand.reading]);
            load(resource(Part::group, 0, static_cast<std::size_t>(bank.group)), bytes / group_rate_);
        }
        // Each packet has a header flit, and the request or ack that goes the other way is one flit.
        const double payload_flits = requests + bytes / chip.noc.flit_bytes;
        for (const std::size_t link : path(noc, core, remote))
            load(link, demand.reading ? requests : payload_flits);
        for (const std::size_t link : path(noc, remote, core))
            load(link, demand.reading ? payload_flits : requests);
    }
}

double LoadEstimate::reset(const Layout& layout) {
    std::ranges::fill(loads_, 0);
    std::ranges::fill(costs_, 0);
    cost_ = 0;
    for (std::size_t risc = 0; risc < layout.size(); ++risc) add(risc, layout[risc]);
    return cost_;
}

}  // namespace stripesim
