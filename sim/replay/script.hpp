#pragma once

#include <vector>

#include "models/floor_plan/floor_plan.hpp"
#include "sim/replay/software_time.hpp"

namespace stripesim {

/// One call of a replayed RISC.
struct ScriptStep {
    CallKind kind = CallKind::software;
    CallTime time;
    int noc = 0;
    Transfer transfer;
    /// The semaphore signal that it gives, or for a wait, those that it needs.
    std::vector<std::size_t> signals;
};

struct Script {
    NocCoord tile;
    Processor processor = Processor::brisc;
    Cycle start = 0;
    /// One for each record.
    std::vector<ScriptStep> steps;
};

/// A trace with its waits taken out: what is left is the order of calls and the software between them.
struct Scripts {
    std::vector<Script> riscs;
    std::size_t signal_count = 0;
};

/// The trace's tiles must be live on `floor_plan`. Throws `InputError` for a transfer that has no target.
Scripts write_scripts(const Trace& trace, const FloorPlan& floor_plan, std::uint32_t l1_bytes);

}  // namespace stripesim
