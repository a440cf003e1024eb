#pragma once

#include <functional>

#include "sim/cases/case.hpp"
#include "sim/workers/pool.hpp"

namespace stripesim {

/// Runs each case in a worker process, and hands its index and outcome to `finished` as it ends.
/// After Ctrl-C, those that had not ended are left out.
void run_cases(const std::vector<Case>& cases, const Method& method, const PoolOptions& pool,
               const std::function<void(std::size_t, Outcome)>& finished);

/// Calls `freeze_case` for each, in worker processes.
void freeze_in_workers(const std::vector<Case>& cases, const PoolOptions& pool);

/// The worker's side, `stripesim worker`: from a request on its standard input to the reply on its output.
std::string serve_case(const std::string& request);

void to_json(nlohmann::json& json, const Outcome& outcome);
void from_json(const nlohmann::json& json, Outcome& outcome);

}  // namespace stripesim
