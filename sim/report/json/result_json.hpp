#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sim/observe/launch.hpp"

namespace stripesim {

/// The `format` of every JSON file that we write. It changes only when a field goes or changes its meaning.
inline constexpr int json_format = 1;

/// What `--json` writes and what a metric is evaluated over. `docs/results.md` lists the fields. `prints` is
/// left empty, since a million of them would take a gigabyte.
nlohmann::json result_json(const Launch& launch);

nlohmann::json print_json(const Print& print);

}  // namespace stripesim
