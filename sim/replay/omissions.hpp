#pragma once

#include <string>
#include <vector>

#include "models/chip/chip_spec.hpp"
#include "sim/observe/finding.hpp"
#include "sim/replay/trace.hpp"

// The profiler has eight bytes for an event, and leaves much out. These put it back, in this order. Each
// throws `InputError` where the trace does not tell, and adds a warning where it only suggests.

namespace stripesim {

/// Gives each `_WITH_STATE` call the target, size and VC that were set for it.
void apply_latched_state(Trace& trace);

/// Gives each transfer that is too large for the profiler its size. Each of `given` is `[WHO=]BYTES`, where
/// WHO is a RISC, a record's type, or both with a dot between.
void find_large_sizes(Trace& trace, const ChipSpec& chip, const std::vector<std::string>& given,
                      std::vector<Finding>& findings);

/// Gives each semaphore multicast the rectangle of which it has one corner.
void find_semaphore_rectangles(Trace& trace, std::vector<Finding>& findings);

/// Gives each barrier or flush on one transaction id the transfers that it waits for.
void find_awaited_transfers(Trace& trace, std::vector<Finding>& findings);

Finding trace_warning(const Trace& trace, const std::string& code, const std::string& message,
                      const std::string& fix = "");
/// Adds a warning about `record`, unless there is one with this code already.
void warn_of_guess(std::vector<Finding>& findings, const Trace& trace, const TraceRecord& record,
                   const std::string& code, const std::string& message, const std::string& fix);

}  // namespace stripesim
