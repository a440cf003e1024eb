#pragma once

#include <filesystem>
#include <vector>

#include "sim/study/pool.hpp"
#include "sim/study/score/measurement.hpp"

namespace stripesim {

/// Runs the calls of those measurements that have one under `exec`, with a Python that has ttnn. Throws
/// `InputError` if one fails.
void predict_ops(std::vector<Measurement>& measurements, const std::filesystem::path& python,
                 const Settings& chip_settings, PoolOptions pool);

/// The workers' side of that.
extern const Job ops_job;

}  // namespace stripesim
