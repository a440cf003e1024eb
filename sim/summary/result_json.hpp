#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sim/summary/run.hpp"

namespace stripesim {

/// The `format` of every JSON file that we write. It changes only when a field goes or changes its meaning.
inline constexpr int json_format = 1;

/// What `--json` writes and what a metric is evaluated over. `docs/results.md` lists the fields.
nlohmann::json result_json(const Run& run);

}  // namespace stripesim
