#pragma once

#include <string>

#include "sim/cases/check.hpp"
#include "sim/gpu/gpu_run.hpp"
#include "sim/summary/run.hpp"
#include "sim/sweep/sweep.hpp"

namespace stripesim {

/// What `--report` writes for each command. A run's result must have its timelines, and `expected` is what
/// its command prints about the figures that it was to meet.
std::string run_page(const Run& run, const std::string& expected);
std::string run_page(const GpuRun& run, const std::string& expected);
std::string sweep_page(const Sweep& sweep, RankBy by);
std::string check_page(const Check& check);

}  // namespace stripesim
