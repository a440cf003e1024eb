#pragma once

#include "models/tensix/risc.hpp"
#include "sim/observe/findings/findings.hpp"

namespace stripesim {

/// Explains an instruction that a core could not carry out, or a command that an NIU could not.
void report_fault(const FloorPlan& floor_plan, const LaunchSetup& setup, const Site& site,
                  const RiscFault& fault, Findings& findings);

}  // namespace stripesim
