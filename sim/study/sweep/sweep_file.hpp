#pragma once

#include <filesystem>

#include "sim/study/sweep/sweep.hpp"

namespace stripesim {

std::string sweep_json(const Sweep& sweep, RankBy by);

/// Whether a file is JSON, by its name or its first character, and so not a scenario.
bool holds_results(const std::filesystem::path& file);

/// Reads the JSON of a `compare`, or that of a `run` or `replay` as a sweep of one case. Throws `InputError`.
Sweep read_sweep(const std::filesystem::path& file);

}  // namespace stripesim
