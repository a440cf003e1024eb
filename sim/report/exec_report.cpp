#include "sim/report/exec_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/machine/chip_json.hpp"
#include "sim/report/html/exec_page.hpp"
#include "sim/report/json/json_parts.hpp"
#include "sim/report/json/op_json.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/json/sarif.hpp"
#include "sim/report/ops_csv.hpp"
#include "sim/report/phrases.hpp"
#include "sim/report/trace/npe_timeline.hpp"
#include "sim/report/trace/perfetto.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/json_text.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {
namespace {

/// Without its op, whose outputs are still to come.
std::string launch_json(const Launch& launch) {
    nlohmann::json fields = result_json(launch);
    fields["name"] = launch.title;
    fields["kernels"] = launch.kernels;
    if (!launch.math_fidelity.empty()) fields["math_fidelity"] = launch.math_fidelity;
    return json_line(fields);
}

}  // namespace

struct ExecReport::Kept {
    Launch nothing_run;
    Wanted wanted;
    PerfettoTrace trace;
    NpeTimeline npe;
    ExecPage page = {};
    ExecSummary summary = {};
    Cycle cycles = 0;
    /// As text, which is a tenth of the size.
    std::vector<std::string> launches_json = {};
};

ExecReport::ExecReport(const ChipSpec& chip, std::string title, Wanted wanted)
    : kept_(std::make_unique<Kept>(
          Kept{Launch(chip), wanted, PerfettoTrace(title, wanted.trace_format), NpeTimeline(chip)})) {
    kept_->summary.chip = chip_summary(kept_->nothing_run);
    kept_->summary.title = std::move(title);
}

ExecReport::~ExecReport() = default;

bool ExecReport::needs_timelines() const { return kept_->wanted.page || needs_transfers(); }
bool ExecReport::needs_transfers() const {
    return (kept_->wanted.trace && !kept_->trace.is_full()) || (kept_->wanted.npe && !kept_->npe.is_full());
}
std::size_t ExecReport::launches() const { return kept_->summary.launches.size(); }

std::string ExecReport::add(Launch launch) {
    ExecSummary& summary = kept_->summary;
    const std::size_t index = launches();
    const LaunchRow& row = summary.launches.emplace_back(launch);
    kept_->cycles += launch.cycles();
    summary.ns = launch.to_ns(kept_->cycles);
    summary.findings.insert(summary.findings.end(), launch.findings.begin(), launch.findings.end());
    if (kept_->wanted.json) kept_->launches_json.push_back(launch_json(launch));
    const std::string name = fmt::format("{} {}", index, describe_op(launch.op, launch.title));
    if (kept_->wanted.trace) kept_->trace.append(launch, name);
    if (kept_->wanted.npe) kept_->npe.append(launch, name);
    if (kept_->wanted.page) kept_->page.add(index, std::move(launch));
    return fmt::format(
        "launch {}: {} on {}, {}", index, printable(row.name), counted(row.cores(), "core"),
        row.finished ? fmt::format("{}, bottleneck: {}", describe_time(row.ns), name_of(row.bottleneck.kind))
                     : "stopped after " + describe_time(row.ns));
}

void ExecReport::add_outputs(std::vector<OpTensor> outputs) {
    if (!outputs.empty() && launches() > 0) kept_->summary.launches.back().op.outputs = std::move(outputs);
}

std::string ExecReport::add_relief(std::size_t index, const nlohmann::json& fields, std::string phrase) {
    if (kept_->wanted.json) {
        std::string& object = kept_->launches_json.at(index);
        object.back() = ',';
        object.append(json_line(fields), 1);
    }
    LaunchRow& row = kept_->summary.launches.at(index);
    row.relief = std::move(phrase);
    return fmt::format("launch {}: {}, relief: {}", index, printable(row.name), row.relief);
}

void ExecReport::add(const Finding& finding) { kept_->summary.findings.push_back(finding); }

bool ExecReport::has_errors() const {
    return std::ranges::count(kept_->summary.findings, Severity::error, &Finding::severity) > 0;
}

std::string ExecReport::summary() const {
    return fmt::format("{} {}, {} of kernel time on {}", with_commas(static_cast<long long>(launches())),
                       launches() == 1 ? "launch" : "launches", describe_time(kept_->summary.ns),
                       kept_->summary.chip.name);
}

std::string ExecReport::json() const {
    const ExecSummary& summary = kept_->summary;
    nlohmann::json fields = {{"format", json_format},
                             {"title", summary.title},
                             {"cycles", kept_->cycles},
                             {"ns", summary.ns},
                             {"chip", summary.chip}};
    fields["configuration"]["chip"] = chip_json(kept_->nothing_run.chip);
    fields["findings"] = json_list(summary.findings, finding_json);
    std::string text = json_text(fields);
    text.erase(text.rfind("\n}"));
    std::vector<std::string> endings;
    std::size_t size = text.size();
    for (std::size_t index = 0; index < kept_->launches_json.size(); ++index) {
        const nlohmann::json op = op_json(summary.launches[index].op);
        endings.push_back(op.empty() ? "}" : fmt::format(R"(,"op":{}}})", json_line(op)));
        size += kept_->launches_json[index].size() + endings.back().size() + 8;
    }
    // A model's launches can take a gigabyte, which a growing string would hold three times over.
    text.reserve(size + 32);
    text += ",\n  \"launches\": [";
    for (std::size_t index = 0; const std::string& launch : kept_->launches_json) {
        text.append(index == 0 ? "\n    " : ",\n    ").append(launch, 0, launch.size() - 1);
        text += endings[index++];
    }
    text += "\n  ]\n}\n";
    return text;
}

std::string ExecReport::page() const { return kept_->page.text(kept_->summary); }
std::string ExecReport::trace() const { return kept_->trace.text(); }
std::string ExecReport::sarif() const { return sarif_text(kept_->summary.findings); }
std::string ExecReport::ops_table() const {
    return ops_csv(kept_->summary.launches, kept_->nothing_run.chip);
}
std::string ExecReport::npe() const { return kept_->npe.text(); }

std::vector<std::string> ExecReport::warnings() const {
    std::vector<std::string> lines;
    if (kept_->trace.is_full())
        lines.emplace_back("warning: the trace is full, so the last launches have only their times");
    if (kept_->npe.is_full()) lines.push_back(kept_->npe.warning());
    return lines;
}

}  // namespace stripesim
