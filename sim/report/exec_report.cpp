#include "sim/report/exec_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>
#include <utility>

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

/// The fields that a launch's repeats share.
std::string launch_json(const Launch& launch, const LaunchRow& row) {
    nlohmann::json fields = launch.timed ? result_json(launch) : nlohmann::json{{"cores", row.cores()}};
    fields.erase("findings");
    fields["name"] = launch.title;
    fields["kernels"] = launch.kernels;
    if (!launch.math_fidelity.empty()) fields["math_fidelity"] = launch.math_fidelity;
    return json_line(fields);
}

std::string launch_line(std::size_t index, const LaunchRow& row) {
    std::string line =
        fmt::format("launch {}: {} on {}", index, printable(row.name), counted(row.cores(), "core"));
    if (!row.finished) {
        line += row.timed ? ", stopped after " + describe_time(row.ns) : ", stopped";
    } else if (row.timed) {
        line += fmt::format(", {}, bottleneck: {}", describe_time(row.ns), name_of(row.bottleneck.kind));
    }
    if (!row.op.name.empty()) line += ", in " + printable(row.op.name);
    if (row.reused_from) line += fmt::format(", time reused from launch {}", *row.reused_from);
    return line;
}

/// What is kept of a launch besides its row.
struct LaunchParts {
    Cycle cycles = 0;
    /// Its part of the run's findings.
    std::size_t first_finding = 0;
    std::size_t findings = 0;
    /// As text, which is a tenth of the size. A repeat has none of its own.
    std::string json = {};
};

}  // namespace

struct ExecReport::Kept {
    Launch nothing_run;
    Wanted wanted;
    PerfettoTrace trace;
    NpeTimeline npe;
    ExecPage page = {};
    ExecSummary summary = {};
    Cycle cycles = 0;
    std::vector<LaunchParts> parts = {};

    void count(LaunchParts launch) {
        cycles += launch.cycles;
        summary.ns = nothing_run.to_ns(cycles);
        parts.push_back(std::move(launch));
    }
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
bool ExecReport::needs_times() const { return kept_->wanted.times; }
std::size_t ExecReport::launches() const { return kept_->summary.launches.size(); }

std::string ExecReport::add(Launch launch) {
    ExecSummary& summary = kept_->summary;
    const std::size_t index = launches();
    const LaunchRow& row = summary.launches.emplace_back(launch);
    kept_->count({launch.cycles(), summary.findings.size(), launch.findings.size(),
                  kept_->wanted.json ? launch_json(launch, row) : ""});
    summary.findings.insert(summary.findings.end(), launch.findings.begin(), launch.findings.end());
    const std::string name = fmt::format("{} {}", index, describe_op(launch.op, launch.title));
    if (kept_->wanted.trace) kept_->trace.append(launch, name);
    if (kept_->wanted.npe) kept_->npe.append(launch, name);
    if (kept_->wanted.page && launch.timed) kept_->page.add(index, std::move(launch));
    return launch_line(index, row);
}

std::string ExecReport::add_repeat(std::size_t original, PythonOp op) {
    ExecSummary& summary = kept_->summary;
    const std::size_t index = launches();
    LaunchRow row = summary.launches.at(original);
    row.op = std::move(op);
    row.reused_from = original;
    const std::size_t first_finding = kept_->parts[original].first_finding;
    const std::size_t findings = kept_->parts[original].findings;
    kept_->count({kept_->parts[original].cycles, summary.findings.size(), findings});
    for (std::size_t each = 0; each < findings; ++each) {
        Finding finding = summary.findings[first_finding + each];
        finding.launch = {index, row.name, row.op};
        summary.findings.push_back(std::move(finding));
    }
    return launch_line(index, summary.launches.emplace_back(std::move(row)));
}

void ExecReport::add_outputs(std::vector<OpTensor> outputs) {
    if (!outputs.empty() && launches() > 0) kept_->summary.launches.back().op.outputs = std::move(outputs);
}

std::string ExecReport::add_relief(std::size_t index, const nlohmann::json& fields, std::string phrase) {
    if (kept_->wanted.json) {
        std::string& object = kept_->parts.at(index).json;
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
    const ExecSummary& summary = kept_->summary;
    const auto reused = std::ranges::count_if(
        summary.launches, [](const LaunchRow& row) { return row.reused_from.has_value(); });
    return fmt::format("{} {}, {} on {}{}", with_commas(std::ssize(summary.launches)),
                       launches() == 1 ? "launch" : "launches",
                       needs_times() ? describe_time(summary.ns) + " of kernel time" : "untimed",
                       summary.chip.name,
                       reused > 0 ? fmt::format(", with {} reused", counted(reused, "time")) : "");
}

std::string ExecReport::json() const {
    const ExecSummary& summary = kept_->summary;
    nlohmann::json fields = {{"format", json_format}, {"title", summary.title}, {"chip", summary.chip}};
    fields.update(needs_times() ? nlohmann::json{{"cycles", kept_->cycles}, {"ns", summary.ns}}
                                : nlohmann::json{{"untimed", true}});
    fields["configuration"]["chip"] = chip_json(kept_->nothing_run.chip);
    fields["findings"] = json_list(summary.findings, finding_json);
    std::string text = json_text(fields);
    text.erase(text.rfind("\n}"));
    // Each launch's shared fields without their last brace, and its own without their first.
    std::vector<std::pair<std::string_view, std::string>> objects;
    std::size_t size = text.size();
    for (std::size_t index = 0; kept_->wanted.json && index < launches(); ++index) {
        const LaunchRow& row = summary.launches[index];
        const auto findings = std::span(summary.findings)
                                  .subspan(kept_->parts[index].first_finding, kept_->parts[index].findings);
        nlohmann::json own = {{"findings", json_list(findings, finding_json)}};
        if (nlohmann::json op = op_json(row.op); !op.empty()) own["op"] = std::move(op);
        if (row.reused_from) own["reused_from"] = *row.reused_from;
        const std::string_view shared = kept_->parts[row.reused_from.value_or(index)].json;
        objects.emplace_back(shared.substr(0, shared.size() - 1), json_line(own).substr(1));
        size += shared.size() + objects.back().second.size() + 8;
    }
    // A model's launches can take a gigabyte, which a growing string would hold three times over.
    text.reserve(size + 32);
    text += ",\n  \"launches\": [";
    for (const char* separator = "\n    "; const auto& [shared, own] : objects)
        text.append(std::exchange(separator, ",\n    ")).append(shared).append(",").append(own);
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
