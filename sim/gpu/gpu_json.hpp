#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sim/gpu/gpu_run.hpp"

namespace stripesim {

/// As `result_json` of a Tenstorrent run, with the same common fields. `docs/gpu.md` lists the rest.
nlohmann::json result_json(const GpuRun& run);

}  // namespace stripesim
