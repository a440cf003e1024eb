#include "sim/report/exec_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/machine/chip_json.hpp"
#include "sim/report/html/exec_page.hpp"
#include "sim/report/json/json_parts.hpp"
#include "sim/report/json/perfetto.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/json/sarif.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"
#include "sim/support/system/json_text.hpp"
#include "sim/support/system/terminal.hpp"

namespace stripesim {
namespace {

/// The page draws this many launches.
constexpr std::size_t launches_drawn = 3;

LaunchRow row_of(const Launch& launch) {
    std::vector<NocCoord> tiles(launch.riscs.size());
    std::ranges::transform(launch.riscs, tiles.begin(), &RiscResult::tile);
    std::ranges::sort(tiles);
    return {launch.title,
            launch.ns(),
            std::unique(tiles.begin(), tiles.end()) - tiles.begin(),
            launch.traffic.bytes_read,
            launch.traffic.bytes_written,
            std::ranges::all_of(launch.riscs, &RiscResult::returned),
            launch.bottleneck};
}

std::string launch_json(const Launch& launch) {
    nlohmann::json fields = result_json(launch);
    fields["name"] = launch.title;
    fields["kernels"] = launch.kernels;
    if (!launch.op.where.file.empty())
        fields["op"] = {
            {"name", launch.op.name}, {"file", launch.op.where.file}, {"line", launch.op.where.line}};
    return json_line(fields);
}

}  // namespace

struct ExecReport::Kept {
    Launch nothing_run;
    Wanted wanted;
    PerfettoTrace trace;
    ExecSummary summary = {};
    Cycle cycles = 0;
    /// As text, which is a tenth of the size.
    std::string launches_json = {};
};

ExecReport::ExecReport(const ChipSpec& chip, std::string title, Wanted wanted)
    : kept_(std::make_unique<Kept>(Kept{Launch(chip), wanted, PerfettoTrace(title)})) {
    kept_->summary.chip = chip_summary(kept_->nothing_run);
    kept_->summary.title = std::move(title);
}

ExecReport::~ExecReport() = default;

bool ExecReport::needs_timelines() const { return kept_->wanted.page || needs_transfers(); }
bool ExecReport::needs_transfers() const { return kept_->wanted.trace && !kept_->trace.is_full(); }
std::size_t ExecReport::launches() const { return kept_->summary.launches.size(); }

std::string ExecReport::add(Launch launch) {
    ExecSummary& summary = kept_->summary;
    const std::size_t index = launches();
    const LaunchRow& row = summary.launches.emplace_back(row_of(launch));
    kept_->cycles += launch.cycles();
    summary.ns = launch.to_ns(kept_->cycles);
    summary.findings.insert(summary.findings.end(), launch.findings.begin(), launch.findings.end());
    if (kept_->wanted.json)
        kept_->launches_json.append(index == 0 ? "\n    " : ",\n    ").append(launch_json(launch));
    if (kept_->wanted.trace) kept_->trace.append(launch, fmt::format("{} {}", index, launch.title));
    if (kept_->wanted.page) {
        launch.traffic.transfers = std::vector<TransferSpan>();
        const auto place = std::ranges::find_if(
            summary.slowest, [&](const auto& other) { return other.second.cycles() < launch.cycles(); });
        summary.slowest.emplace(place, index, std::move(launch));
        if (summary.slowest.size() > launches_drawn) summary.slowest.pop_back();
    }
    return fmt::format(
        "launch {}: {} on {}, {}", index, printable(row.name), counted(row.cores, "core"),
        row.finished ? fmt::format("{}, bottleneck: {}", describe_time(row.ns), name_of(row.bottleneck.kind))
                     : "stopped after " + describe_time(row.ns));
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
    nlohmann::json fields = {{"format", json_format}, {"title", summary.title}, {"cycles", kept_->cycles},
                             {"ns", summary.ns},      {"chip", summary.chip},   {"not_checked", not_checked}};
    fields["configuration"]["chip"] = chip_json(kept_->nothing_run.chip);
    fields["findings"] = json_list(summary.findings, finding_json);
    std::string text = json_text(fields);
    text.erase(text.rfind("\n}"));
    return text.append(",\n  \"launches\": [").append(kept_->launches_json).append("\n  ]\n}\n");
}

std::string ExecReport::page() const { return exec_page(kept_->summary); }
std::string ExecReport::trace() const { return kept_->trace.text(); }
std::string ExecReport::sarif() const { return sarif_text(kept_->summary.findings); }

}  // namespace stripesim
