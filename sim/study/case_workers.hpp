#pragma once

#include <functional>

#include "sim/study/case.hpp"
#include "sim/study/pool.hpp"

namespace stripesim {

/// Runs each case in a worker process, and hands its index and outcome to `finished` as it ends.
/// After Ctrl-C, those that had not ended are left out.
void run_cases(const std::vector<Case>& cases, const Method& method, const PoolOptions& pool,
               const std::function<void(std::size_t, Outcome)>& finished);

/// Reads every input of these cases now, in workers, and adds them to `files_read()`. Needs a `FrozenInputs`.
void freeze_inputs_of(const std::vector<Case>& cases, PoolOptions pool);

/// The workers' side of those two.
extern const Job case_job;
extern const Job freeze_job;

void to_json(nlohmann::json& json, const Outcome& outcome);
void from_json(const nlohmann::json& json, Outcome& outcome);

}  // namespace stripesim
