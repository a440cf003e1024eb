#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sim/gpu/gpu_run.hpp"
#include "sim/report/json/summary.hpp"
#include "sim/report/table.hpp"

namespace stripesim {

ChipSummary chip_summary(const GpuChip& chip);

/// Each has no rows if the run has no streams of that memory, or no tiles.
Table global_stream_table(const GpuRun& run);
Table shared_stream_table(const GpuRun& run);
Table tile_table(const GpuRun& run);
/// For each swizzle in use on a chip with TMA, its mode or the reason that it has none.
std::vector<std::string> swizzle_remarks(const GpuRun& run);

/// All of the above for a terminal, with the totals and the bottleneck.
std::string run_text(const GpuRun& run);

/// What `--report` writes.
std::string run_page(const GpuRun& run, const std::string& expected);

/// As `result_json` of a Tenstorrent run, with the same common fields. `docs/gpu.md` lists the rest.
nlohmann::json result_json(const GpuRun& run);

}  // namespace stripesim
