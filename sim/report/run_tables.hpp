#pragma once

#include "sim/observe/launch.hpp"
#include "sim/report/table.hpp"

namespace stripesim {

/// Empty unless there are several.
Table phase_table(const Launch& launch);
/// Empty if it has none.
std::string describe_roofline(const Launch& launch);
/// For each kernel, when its RISCs end and how their time splits.
Table kernel_table(const Launch& launch);
/// The source lines on which each kernel spends most.
Table line_table(const Launch& launch, std::size_t most_per_kernel);
Table zone_table(const Launch& launch);
Table risc_table(const Launch& launch);

/// One line of the kernels' output, after the core and RISC that printed it.
std::string print_line(const Print& print);

/// A run for a terminal: the kernels' output, the headline, the bottleneck and the tables. `verbose` adds
/// more source lines, and a row for each RISC.
std::string run_text(const Launch& launch, bool verbose);

}  // namespace stripesim
