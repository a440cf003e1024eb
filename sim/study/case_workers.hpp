#pragma once

#include <functional>

#include "sim/study/case.hpp"
#include "sim/study/pool.hpp"

namespace stripesim {

/// Runs each case in a worker process, and hands its index and outcome to `finished` as it ends.
/// After Ctrl-C, those that had not ended are left out.
void run_cases(const std::vector<Case>& cases, const Method& method, const PoolOptions& pool,
               const std::function<void(std::size_t, Outcome)>& finished);

/// Calls `freeze_case` for each, in worker processes.
void freeze_in_workers(const std::vector<Case>& cases, const PoolOptions& pool);

/// The workers' side of those two.
extern const Job case_job;
extern const Job freeze_job;

void to_json(nlohmann::json& json, const Outcome& outcome);
void from_json(const nlohmann::json& json, Outcome& outcome);

}  // namespace stripesim
