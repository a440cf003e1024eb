#pragma once

#include <CLI/App.hpp>
#include <nlohmann/json_fwd.hpp>

#include "sim/cli/exit_status.hpp"
#include "sim/cli/outputs.hpp"
#include "sim/gpu/gpu_run.hpp"
#include "sim/summary/run.hpp"

namespace stripesim {

/// Where the commands that simulate once, `run` and `replay`, write their result.
struct RunOutputs {
    std::string json;
    std::string report;
    std::string trace;
    std::string noc_trace;
    bool verbose = false;
    std::string sarif;

    void add_options(CLI::App& command);
    std::vector<std::string> paths() const { return {json, report, trace, noc_trace, sarif}; }
    /// Whether the simulation has to keep each wait and transfer.
    bool need_timelines() const { return !report.empty() || !trace.empty() || !noc_trace.empty(); }
};

/// Writes the outputs, and `more` of them; prints the run's text with `more_text` after it, and its findings.
/// `fields` is `result_json(run)` with whatever the command adds; only `--json` reads it.
ExitStatus report_run(const Run& run, const nlohmann::json& fields, const RunOutputs& outputs,
                      const std::string& more_text = "", std::vector<Output> more = {});
/// A GPU has no traces.
ExitStatus report_run(const GpuRun& run, const nlohmann::json& fields, const RunOutputs& outputs,
                      const std::string& more_text, std::vector<Output> more);

}  // namespace stripesim
