#include "sim/study/tune/bound.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "sim/observe/analysis/resources.hpp"

namespace stripesim {
namespace {

/// One kind of hardware, and the bytes that must pass through each piece of it that is used.
struct Pipes {
    std::string name;
    double gbps_each = 0;
    std::map<std::size_t, double> bytes = {};
    /// Bytes that may take any of `count` pieces.
    double free_bytes = 0;
    std::size_t count = 0;

    double carried() const {
        double total = free_bytes;
        for (const auto& piece : bytes) total += piece.second;
        return total;
    }
    double gbps() const { return gbps_each * static_cast<double>(free_bytes > 0 ? count : bytes.size()); }
    double least_ns() const {
        double ns = carried() / gbps();
        for (const auto& piece : bytes) ns = std::max(ns, piece.second / gbps_each);
        return ns;
    }
};

/// The most that a group's endpoints can pass, over the NoCs and in the directions that the kernels use.
double endpoints_gbps(const SearchSpace& space) {
    std::set<std::pair<int, bool>> ways;
    for (std::size_t k = 0; k < space.given().size(); ++k) {
        for (const Demand& demand : space.workload().riscs[k].demands) {
            if (!demand.in_dram()) continue;
            const int noc = space.given()[k].noc ^ demand.on_other_noc;
            ways.emplace(noc, demand.reading);
            if (space.noc_is_free(k)) ways.emplace(1 - noc, demand.reading);
        }
    }
    const ChipSpec& chip = space.workload().program.chip;
    std::array<double, noc_count> by_noc{};
    for (const auto& [noc, reading] : ways)
        by_noc[static_cast<std::size_t>(noc)] += endpoint_ceiling_gbps(chip, reading);
    const double gbps = chip.floor_plan.endpoint_errata ? std::ranges::max(by_noc) : by_noc[0] + by_noc[1];
    return gbps * static_cast<double>(chip.floor_plan.dram_groups[0].size());
}

}  // namespace

Bound physical_bound(const SearchSpace& space) {
    const Workload& workload = space.workload();
    const ChipSpec& chip = workload.program.chip;
    const FloorPlan plan(chip.floor_plan);
    Pipes links{"the cores' own links", chip.noc.flit_bytes * chip.clock_mhz / 1000};
    Pipes groups = group_gbps(chip) <= endpoints_gbps(space)
                       ? Pipes{"the DRAM channels", group_gbps(chip)}
                       : Pipes{"the DRAM endpoints", endpoints_gbps(space)};
    groups.count = plan.banks().size() / static_cast<std::size_t>(chip.floor_plan.banks_per_group);
    bool only_dram = true;
    for (std::size_t k = 0; k < workload.riscs.size(); ++k) {
        const bool bank_is_free = space.bank_entries().contains(workload.riscs[k].entry);
        for (const Demand& demand : workload.riscs[k].demands) {
            links.bytes[4 * k + (demand.reading ? 2 : 0) + demand.on_other_noc] += demand.bytes;
            only_dram &= demand.in_dram();
            if (bank_is_free && demand.target == Demand::Target::own_bank) {
                groups.free_bytes += demand.bytes;
            } else if (demand.in_dram()) {
                groups.bytes[static_cast<std::size_t>(
                    plan.banks()[static_cast<std::size_t>(demand.bank)].group)] += demand.bytes;
            }
        }
    }
    if (links.carried() == 0) return {};

    // A steady rate is a sum over RISCs that each go as fast as they can; a whole run ends with its slowest
    // part.
    const bool steady = workload.program.measure.has_value();
    const auto bound_by = [&](const Pipes& pipes) {
        return Bound{steady ? pipes.gbps() : links.carried() / pipes.least_ns(), pipes.name};
    };
    if (groups.carried() == 0 || (steady && !only_dram)) return bound_by(links);
    return std::ranges::min(bound_by(groups), bound_by(links), {}, &Bound::gbps);
}

}  // namespace stripesim
