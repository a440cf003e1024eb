#pragma once

#include <vector>

#include "models/chip/chip_spec.hpp"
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
    /// A barrier or flush waits for the transfers of the steps before this one.
    std::size_t awaits_before = 0;
};

struct Script {
    NocCoord tile;
    Processor processor = Processor::brisc;
    Cycle start = 0;
    /// One for each record.
    std::vector<ScriptStep> steps;
};

/// A trace with its waits taken out: what is left is the order of calls and the software between them.
using Scripts = std::vector<Script>;

/// The trace must have its omissions put back, and its tiles must be live on `floor_plan`. Throws
/// `InputError` for a transfer that is larger than L1.
Scripts write_scripts(const Trace& trace, const FloorPlan& floor_plan, const ChipSpec& chip);

}  // namespace stripesim
