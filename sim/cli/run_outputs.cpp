#include "sim/cli/run_outputs.hpp"

#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/html/pages.hpp"
#include "sim/report/finding_text.hpp"
#include "sim/report/gpu_tables.hpp"
#include "sim/report/run_tables.hpp"
#include "sim/result/traffic_recorder.hpp"
#include "sim/summary/sarif.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/json_text.hpp"
#include "sim/trace/traces.hpp"

namespace stripesim {
namespace {

ExitStatus print_findings(const std::vector<Finding>& findings) {
    ExitStatus status = ExitStatus::ok;
    for (const Finding& finding : findings) {
        const bool error = finding.severity == Severity::error;
        print_note('\n' + finding_text(finding, error ? Colour::red : Colour::yellow));
        if (error) status = ExitStatus::failed;
    }
    return status;
}

}  // namespace

void RunOutputs::add_options(CLI::App& command) {
    command.add_flag("-v,--verbose", verbose,
                     "Print more source lines, and each RISC with its times and ports");
    add_output(command, "--json", json, "The result as JSON");
    add_output(command, "--report", report, "An HTML page: link loads, routes, DRAM, timelines and findings");
    add_output(command, "--trace", trace, "Zones, waits and transfers, for Perfetto");
    add_output(command, "--noc-trace", noc_trace,
               "The NoC calls in tt-metal's trace format, which replay reads");
    add_output(command, "--sarif", sarif, "The findings as SARIF, for code scanning in CI");
}

ExitStatus report_run(const Run& run, const nlohmann::json& fields, const RunOutputs& outputs,
                      const std::string& more_text, std::vector<Output> more) {
    more.push_back({outputs.json, [&] { return json_text(fields); }});
    more.push_back({outputs.report, [&] { return run_page(run, more_text); }});
    more.push_back({outputs.trace, [&] { return perfetto_trace(run); }});
    more.push_back({outputs.noc_trace, [&] { return noc_trace(run.result); }});
    more.push_back({outputs.sarif, [&] { return sarif_text(run.result.findings); }});
    if (run.result.traffic.transfers.size() >= TrafficRecorder::most_transfers &&
        !(outputs.trace + outputs.noc_trace).empty()) {
        print_note("warning: a trace holds only the first " +
                   counted(TrafficRecorder::most_transfers, "transfer"));
    }
    write_outputs(more, [&] { return run_text(run, outputs.verbose) + more_text; });
    return print_findings(run.result.findings);
}

ExitStatus report_run(const GpuRun& run, const nlohmann::json& fields, const RunOutputs& outputs,
                      const std::string& more_text, std::vector<Output> more) {
    more.push_back({outputs.json, [&] { return json_text(fields); }});
    more.push_back({outputs.report, [&] { return run_page(run, more_text); }});
    more.push_back({outputs.sarif, [&] { return sarif_text(run.findings); }});
    write_outputs(more, [&] { return run_text(run) + more_text; });
    return print_findings(run.findings);
}

}  // namespace stripesim
