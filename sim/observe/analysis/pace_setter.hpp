#pragma once

#include <set>

#include "sim/observe/analysis/flow_totals.hpp"

namespace stripesim {

/// The RISC with the most time of its own, compute kernels apart. One that waits on a CB or a semaphore is
/// held up by another.
struct PaceSetter {
    const RiscResult& risc;
    std::vector<Flow> flows = {};
    FlowTotals totals = {};
    /// The shares of its time spent running code and starting commands, and waiting on the NoC.
    /// In the rest it waits on other RISCs.
    double issuing = 0;
    double waiting = 0;
    /// The share of the run for which its multicasts reserve and release their paths, if nothing is in their
    /// way.
    double reserving = 0;
    /// Its transfers stand in queues once they have left.
    bool queued = false;
    /// Its transfers are slow to leave, because the NoC does not take them.
    bool pushed_back = false;
};

/// The launch must have a RISC, and outlive what is returned.
PaceSetter find_pace_setter(const Launch& launch);

inline bool ends_late(const RiscResult& risc, const Launch& launch) {
    return risc.end >= launch.span.end - launch.cycles() / 20;
}

std::set<NocCoord> tiles_ending_late(const Launch& launch);

inline bool is_of(const Flow& flow, const RiscResult& risc) {
    return flow.local == risc.tile && flow.processor == risc.processor;
}

}  // namespace stripesim
