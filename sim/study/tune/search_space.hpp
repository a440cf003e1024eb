#pragma once

#include <set>
#include <string>

#include "sim/input/scenario.hpp"
#include "sim/study/tune/workload.hpp"

namespace stripesim {

/// Which choices of a layout may change without changing what the kernels compute.
class SearchSpace {
public:
    /// The workload must be that of the scenario, and both must outlive the space.
    SearchSpace(const Scenario& scenario, const Workload& workload, bool with_cores, bool with_nocs);

    const Workload& workload() const { return workload_; }
    const Layout& given() const { return given_; }
    /// The `[[kernels]]` that use DRAM, and those of them whose bank is free.
    const std::set<std::size_t>& port_entries() const { return port_entries_; }
    const std::set<std::size_t>& bank_entries() const { return bank_entries_; }
    /// The RISCs of a core move together, and change their NoCs together.
    bool cores_move() const { return cores_move_; }
    bool noc_is_free(std::size_t risc) const { return free_nocs_.contains(given_[risc].core); }
    /// Whether any layout could have an `EndpointHazard`, and whether this one is free of them.
    bool has_hazards() const { return has_hazards_; }
    bool is_safe(const Layout& layout) const;
    /// Why something is not searched.
    const std::vector<std::string>& notes() const { return notes_; }

    /// The settings that give the scenario this layout. Layouts that differ only in unused ports have the
    /// same.
    Settings settings_for(const Layout& layout) const;

private:
    void find_free_banks();
    void find_free_nocs();
    std::string why_cores_stay() const;

    const Scenario& scenario_;
    const Workload& workload_;
    FloorPlan plan_;
    Layout given_;
    std::set<std::size_t> port_entries_;
    std::set<std::size_t> bank_entries_;
    bool cores_move_ = false;
    bool has_hazards_ = false;
    std::set<LogicalCoord> free_nocs_;
    std::vector<std::string> notes_;
};

}  // namespace stripesim
