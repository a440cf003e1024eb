#include "sim/cli/run_outputs.hpp"

#include <nlohmann/json.hpp>

#include "sim/cli/console.hpp"
#include "sim/cli/options.hpp"
#include "sim/observe/traffic_recorder.hpp"
#include "sim/replay/noc_trace.hpp"
#include "sim/report/finding_text.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/json/sarif.hpp"
#include "sim/report/trace/npe_timeline.hpp"
#include "sim/report/trace/perfetto.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/json_text.hpp"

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

std::string npe_of_run(const Launch& launch) {
    NpeTimeline timeline(launch.chip);
    timeline.append(launch, launch.title.empty() ? "the run" : launch.title);
    if (timeline.is_full()) print_note(timeline.warning());
    return timeline.text();
}

}  // namespace

void RunOutputs::add_options(CLI::App& command) {
    command.add_flag("-v,--verbose", verbose,
                     "Print more source lines, and each RISC with its times and ports");
    add_output(command, "--json", json, "The result as JSON");
    add_output(command, "--report", report, "An HTML page: link loads, routes, DRAM, timelines and findings");
    add_output(command, "--trace", trace,
               "Zones, waits and transfers, for Perfetto: JSON, or protobuf in a .pftrace");
    add_output(command, "--npe", npe, "tt-npe's timeline, for ttnn-visualizer");
    add_output(command, "--noc-trace", noc_trace,
               "The NoC calls in tt-metal's trace format, which replay reads");
    add_output(command, "--sarif", sarif, "The findings as SARIF, for code scanning in CI");
}

ExitStatus report_run(const RunReport& report, const nlohmann::json& fields, const RunOutputs& outputs,
                      const std::string& more_text, std::vector<Output> more) {
    const Launch* launch = report.launch.get();
    const LongList prints{"prints", launch != nullptr ? launch->prints.size() : 0,
                          [launch](std::size_t index) { return print_json(launch->prints[index]); }};
    more.push_back({outputs.json, [&] { return json_text(fields, prints); }});
    more.push_back({outputs.report, [&] { return report.page(more_text); }});
    more.push_back({outputs.sarif, [&] { return sarif_text(report.findings); }});
    if (launch != nullptr && outputs.has_traces()) {
        more.push_back(
            {outputs.trace, [&] { return perfetto_trace(*launch, trace_format_of(outputs.trace)); }});
        more.push_back({outputs.npe, [&] { return npe_of_run(*launch); }});
        more.push_back({outputs.noc_trace, [&] { return noc_trace(*launch); }});
        if (launch->traffic.transfers.size() >= TrafficRecorder::most_transfers)
            print_note("warning: a trace holds only the first " +
                       counted(TrafficRecorder::most_transfers, "transfer"));
    }
    write_outputs(more, [&] { return report.text(outputs.verbose) + more_text; });
    return print_findings(report.findings);
}

}  // namespace stripesim
