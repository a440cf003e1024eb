#include "sim/report/json/result_json.hpp"
#include "sim/machine/chip_json.hpp"

#include "sim/observe/analysis/time_split.hpp"
#include "sim/report/json/json_parts.hpp"

namespace stripesim {
namespace {

using nlohmann::json;

json line_json(const LineTime& line) {
    json record;
    record["file"] = line.where.file;
    record["line"] = line.where.line;
    record["activity"] = name_of(line.activity);
    record["cycles"] = line.cycles;
    return record;
}

json risc_json(const RiscResult& risc) {
    json record;
    record["core"] = risc.core;
    record["tile"] = risc.tile;
    record["processor"] = name_of(risc.processor);
    record["noc"] = risc.noc;
    record["kernel"] = risc.kernel;
    record["start"] = risc.start;
    record["end"] = risc.end;
    record["returned"] = risc.returned;
    record["instructions"] = risc.instructions;
    record["bytes_read"] = risc.bytes_read;
    record["bytes_written"] = risc.bytes_written;
    if (risc.bank) record["bank"] = *risc.bank;
    record["ports"] = risc.ports;
    const TimeSplit split(risc);
    for (const Activity activity : all_activities) record["time"][name_of(activity)] = split[activity];
    record["lines"] = risc.itemised ? json_list(risc.lines, line_json) : json::array();
    auto& zones = record["zones"] = json::object();
    for (const auto& [name, zone] : risc.zones)
        zones[name] = {{"count", zone.count}, {"cycles", zone.cycles}};
    record["data"] = json_list(risc.data, [](const TimestampedData& data) {
        return json{{"name", data.name}, {"value", data.value}, {"cycle", data.cycle}};
    });
    return record;
}

json bottleneck_json(const Bottleneck& bottleneck) {
    return {{"kind", name_of(bottleneck.kind)}, {"where", bottleneck.where},
            {"load", bottleneck.load},          {"sentence", bottleneck.sentence},
            {"evidence", bottleneck.evidence},  {"advice", bottleneck.advice}};
}

void add_limits(json& fields, const Launch& launch) {
    fields["phases"] = json_list(launch.phases, [](const Phase& phase) {
        json record = bottleneck_json(phase.bottleneck);
        record["start"] = phase.start;
        record["end"] = phase.end;
        return record;
    });
    if (const auto& camping = launch.camping) {
        fields["camping"] = {{"cores", camping->cores},
                             {"share", camping->share},
                             {"bank", camping->bank ? json(*camping->bank) : json()}};
    }
    if (const auto& best = launch.best_rate)
        fields["best_rate"] = {
            {"gbps", best->gbps}, {"cause", best->cause}, {"share", launch.gbps() / best->gbps}};
    if (const auto& roofline = launch.roofline) {
        fields["roofline"] = {{"ns", roofline->ns()},
                              {"roof", roofline->roof()},
                              {"dram_ns", roofline->dram_ns},
                              {"math_ns", roofline->math_ns},
                              {"share", roofline->ns() / launch.to_ns(launch.load_span().length())}};
    }
}

}  // namespace

ChipSummary chip_summary(const Launch& launch) {
    const FloorPlan& plan = launch.map.plan();
    std::vector<std::string> rows(static_cast<std::size_t>(plan.height()));
    for (int y = 0; y < plan.height(); ++y) {
        for (int x = 0; x < plan.width(); ++x) {
            constexpr std::string_view letter_of_kind = "TtDd.";
            rows[static_cast<std::size_t>(y)] +=
                letter_of_kind.at(static_cast<std::size_t>(plan.kind({x, y})));
        }
    }
    const ChipSpec& chip = launch.chip;
    return {chip.name, chip.clock_mhz, chip.firmware, chip.firmware_note, rows};
}

json print_json(const Print& print) {
    return {{"core", print.core},
            {"processor", name_of(print.processor)},
            {"cycle", print.cycle},
            {"text", print.text}};
}

json finding_json(const Finding& finding) {
    json record = {{"severity", name_of(finding.severity)},
                   {"code", finding.code},
                   {"message", finding.message},
                   {"file", finding.where.file},
                   {"line", finding.where.line},
                   {"core", finding.cores.empty() ? json() : json(finding.cores.front())},
                   {"cores", finding.cores},
                   {"fix", finding.fix}};
    if (finding.cycle) record["cycle"] = *finding.cycle;
    if (finding.processor) record["processor"] = name_of(*finding.processor);
    if (finding.launch) record["launch"] = finding.launch->index;
    if (finding.other) record["other"] = {{"file", finding.other->file}, {"line", finding.other->line}};
    return record;
}

json result_json(const Launch& launch) {
    json fields = {{"format", json_format},
                   {"title", launch.title},
                   {"start", launch.span.start},
                   {"cycles", launch.cycles()},
                   {"ns", launch.ns()},
                   {"window_cycles", launch.window ? launch.window->length() : 0},
                   {"reads", launch.traffic.reads},
                   {"writes", launch.traffic.writes},
                   {"bytes_read", launch.traffic.bytes_read},
                   {"bytes_written", launch.traffic.bytes_written},
                   {"gbps", launch.gbps()}};
    fields["shared_rows"] = launch.shared_rows.count;
    fields["chip"] = chip_summary(launch);
    fields["bottleneck"] = bottleneck_json(launch.bottleneck);
    fields["riscs"] = json_list(launch.riscs, risc_json);
    fields["findings"] = json_list(launch.findings, finding_json);
    add_limits(fields, launch);
    if (launch.captured) {
        fields["capture"] = {{"cycles", launch.captured->cycles},
                             {"output_bytes", launch.captured->output_bytes},
                             {"same_output", launch.captured->same_output}};
    }
    fields["prints"] = json::array();
    fields["configuration"] = launch.configuration ? *launch.configuration : json::object();
    fields["configuration"]["chip"] = chip_json(launch.chip);
    add_loads(fields, launch);
    return fields;
}

}  // namespace stripesim
