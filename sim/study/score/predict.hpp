#pragma once

#include <vector>

#include "sim/study/pool.hpp"
#include "sim/study/score/measurement.hpp"

namespace stripesim {

/// Fills in the predictions, in worker processes. `chip_settings` change each experiment's preset.
/// Rows that move more than `most_bytes` are scaled from a window.
/// Throws `InputError` if one cannot be run. After Ctrl-C, those that had not ended stay empty.
void predict_all(std::vector<Measurement>& measurements, const Settings& chip_settings, double most_bytes,
                 const PoolOptions& pool);

/// The worker's side: from a batch of experiments to their cycles.
extern const Job experiments_job;

}  // namespace stripesim
