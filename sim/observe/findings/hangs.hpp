#pragma once

#include "sim/observe/findings/stall.hpp"

namespace stripesim {

/// Gives one finding for each cause of a hang, which also names the RISCs that are stuck behind it.
void report_hang(const Standstill& standstill, Findings& findings);

/// For a run that was stopped while RISCs were still busy: says what each was doing, after `explanation`.
void report_overrun(const Standstill& standstill, FindingCode code, Explanation explanation,
                    Findings& findings);

}  // namespace stripesim
