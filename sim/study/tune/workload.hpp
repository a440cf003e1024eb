#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sim/machine/policies/endpoint_errata.hpp"
#include "sim/observe/analysis/bottleneck.hpp"
#include "sim/scenario/place/program.hpp"

namespace stripesim {

/// All that the search can choose for one RISC.
struct Seat {
    LogicalCoord core;
    int noc = 0;
    std::optional<int> bank;
    /// By bank.
    std::vector<int> ports;

    auto operator<=>(const Seat&) const = default;
};

/// In the order of kernels, then cores.
using Layout = std::vector<Seat>;

Layout layout_of(const Program& program);

/// One RISC's reads or writes of one DRAM bank or one other core, wherever the RISC may be seated.
struct Demand {
    enum class Target { own_core, other_core, fixed_bank, own_bank };

    Target target = Target::fixed_bank;
    int bank = 0;
    NocCoord other_core;
    bool reading = true;
    bool on_other_noc = false;
    /// As `vc_bits` gives them.
    std::uint8_t vcs = 0;
    double requests = 0;
    double bytes = 0;

    bool in_dram() const { return target >= Target::fixed_bank; }
    int bank_from(const Seat& seat) const { return target == Target::own_bank ? seat.bank.value() : bank; }
};

struct RiscWork {
    /// Its kernel's position among the scenario's `[[kernels]]`.
    std::size_t entry = 0;
    std::vector<Demand> demands;
    /// Whether it multicasts, or addresses another core other than through an interleaved buffer.
    bool names_cores = false;
    bool multicasts = false;
    /// Whether it uses DRAM that only its own bank would have: a shard, a one-bank buffer, or a copy that it
    /// writes.
    bool tied_to_bank = false;

    /// The banks that it reaches from this seat, in order.
    std::vector<int> banks_from(const Seat& seat) const;
    /// Enters its use of one of them, and says whether that brings no hazard.
    bool enter_safely(EndpointLedger& ledger, const FloorPlan& plan, const Seat& seat, int bank) const;
};

/// What a program moves, learnt by running it once.
struct Workload {
    Program program;
    /// In the order of a `Layout`.
    std::vector<RiscWork> riscs;
    /// A measure of how long one simulation takes, which is the same on every machine.
    double simulation_cost = 0;
    /// Whether or not it holds the run up.
    std::optional<Camping> camping;
};

/// Nothing if `stop` said yes before the run was over.
std::optional<Workload> survey(Program program, const std::function<bool()>& stop);

}  // namespace stripesim
