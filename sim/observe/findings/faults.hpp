#pragma once

#include "models/riscv/bus.hpp"
#include "sim/observe/findings/findings.hpp"

namespace stripesim {

/// Explains an instruction that a core could not carry out.
void report_fault(const LaunchSetup& setup, const Site& site, const CoreFault& fault, Findings& findings);
/// Explains a command that an NIU could not carry out.
void report_fault(const FloorPlan& floor_plan, const LaunchSetup& setup, const Site& site,
                  const TransferFault& fault, Findings& findings);

}  // namespace stripesim
