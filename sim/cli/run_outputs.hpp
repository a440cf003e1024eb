#pragma once

#include <CLI/App.hpp>
#include <nlohmann/json_fwd.hpp>

#include "sim/cli/exit_status.hpp"
#include "sim/cli/outputs.hpp"
#include "sim/report/run_report.hpp"

namespace stripesim {

/// Where the commands that simulate once, `run` and `replay`, write their result.
struct RunOutputs {
    std::string json;
    std::string report;
    std::string trace;
    std::string noc_trace;
    bool verbose = false;
    std::string sarif;
    std::string npe;

    void add_options(CLI::App& command);
    std::vector<std::string> paths() const { return {json, report, trace, noc_trace, sarif, npe}; }
    bool has_traces() const { return !(trace + noc_trace + npe).empty(); }
    /// Whether the simulation has to keep each wait and transfer.
    bool need_timelines() const { return !report.empty() || has_traces(); }
};

/// Writes the outputs, and `more` of them; prints the run's text with `more_text` after it, and its findings.
/// `fields` is the report's, with whatever the command adds; only `--json` reads it.
ExitStatus report_run(const RunReport& report, const nlohmann::json& fields, const RunOutputs& outputs,
                      const std::string& more_text = "", std::vector<Output> more = {});
}  // namespace stripesim
