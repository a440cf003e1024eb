#pragma once

#include "sim/cases/case.hpp"
#include "sim/gpu/gpu_run.hpp"
#include "sim/simulate/simulate.hpp"
#include "sim/summary/run.hpp"

namespace stripesim {

/// Simulates a program in this process, keeping the buffers that the probes compare. Throws `InputError`.
Run run_program(Program program, const Binaries& binaries, const std::vector<Expectation>& probes,
                const Method& method, SimulateOptions options = {});

std::vector<Reading> read_probes(const std::vector<Expectation>& probes, const Scenario& scenario,
                                 const Run& run, const nlohmann::json& result);

std::vector<Reading> read_probes(const std::vector<Expectation>& probes, const Scenario& scenario,
                                 const GpuRun& run, const nlohmann::json& result);

/// Runs a case in this process. Bad input is part of the outcome.
Outcome run_case(const Case& task, const Method& method);

/// The fingerprint that the case's outcome would have now. It compiles the kernels. Throws `InputError`.
std::string fingerprint_of(const Case& task, const Method& method);

}  // namespace stripesim
