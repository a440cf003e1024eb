#pragma once

#include <set>
#include <string>

#include "sim/input/scenario.hpp"
#include "sim/study/tune/workload.hpp"

namespace stripesim {

struct Freedoms {
    bool cores = false;
    bool nocs = false;
    /// Without it, every layout has tt-metal's ports.
    bool ports = false;
};

/// Which choices of a layout may change without changing what the kernels compute.
class SearchSpace {
public:
    /// The workload must be that of the scenario, and both must outlive the space.
    SearchSpace(const Scenario& scenario, const Workload& workload, Freedoms freedoms);

    const Workload& workload() const { return workload_; }
    const Layout& given() const { return given_; }
    /// The `[[kernels]]` that use DRAM, and those of them whose bank is free.
    const std::set<std::size_t>& port_entries() const { return port_entries_; }
    const std::set<std::size_t>& bank_entries() const { return bank_entries_; }
    /// The RISCs of a core move together, and change their NoCs together.
    bool cores_move() const { return cores_move_; }
    bool noc_is_free(std::size_t risc) const { return free_nocs_.contains(given_[risc].core); }
    bool ports_are_free() const { return ports_are_free_; }
    /// The L1 buffers whose shards move with their cores.
    const std::vector<const Buffer*>& moving_buffers() const { return moving_buffers_; }
    void take_usual_ports(Seat& seat) const;
    /// Whether a RISC reaches a bank through a port that is not tt-metal's.
    bool needs_port_table(const Layout& layout) const;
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
    Settings buffer_settings(const Layout& layout) const;

    const Scenario& scenario_;
    const Workload& workload_;
    FloorPlan plan_;
    Layout given_;
    std::set<std::size_t> port_entries_;
    std::set<std::size_t> bank_entries_;
    bool cores_move_ = false;
    bool ports_are_free_;
    std::vector<const Buffer*> moving_buffers_;
    bool has_hazards_ = false;
    std::set<LogicalCoord> free_nocs_;
    std::vector<std::string> notes_;
};

}  // namespace stripesim
