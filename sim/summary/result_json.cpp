#include "sim/summary/result_json.hpp"

#include "sim/analysis/time_split.hpp"
#include "sim/summary/json_parts.hpp"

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
    record["lines"] = json_list(risc.lines, line_json);
    auto& zones = record["zones"] = json::object();
    for (const auto& [name, zone] : risc.zones)
        zones[name] = {{"count", zone.count}, {"cycles", zone.cycles}};
    record["data"] = json_list(risc.data, [](const TimestampedData& data) {
        return json{{"name", data.name}, {"value", data.value}, {"cycle", data.cycle}};
    });
    return record;
}

json print_json(const Print& print) {
    return {{"core", print.core},
            {"processor", name_of(print.processor)},
            {"cycle", print.cycle},
            {"text", print.text}};
}

json bottleneck_json(const Bottleneck& bottleneck) {
    return {{"kind", name_of(bottleneck.kind)}, {"where", bottleneck.where},
            {"load", bottleneck.load},          {"sentence", bottleneck.sentence},
            {"evidence", bottleneck.evidence},  {"advice", bottleneck.advice}};
}

json chip_label_json(const Run& run) {
    const FloorPlan& plan = run.map.plan();
    std::vector<std::string> rows(static_cast<std::size_t>(plan.height()));
    for (int y = 0; y < plan.height(); ++y) {
        for (int x = 0; x < plan.width(); ++x) {
            constexpr std::string_view letter_of_kind = "TtDd.";
            rows[static_cast<std::size_t>(y)] +=
                letter_of_kind.at(static_cast<std::size_t>(plan.kind({x, y})));
        }
    }
    const ChipSpec& chip = run.result.chip;
    return {{"name", chip.name},
            {"clock_mhz", chip.clock_mhz},
            {"firmware", chip.firmware},
            {"firmware_note", chip.firmware_note},
            {"tiles", rows}};
}

}  // namespace

json finding_json(const Finding& finding) {
    json record = {{"severity", name_of(finding.severity)},
                   {"code", finding.code},
                   {"message", finding.message},
                   {"file", finding.where.file},
                   {"line", finding.where.line},
                   {"core", finding.cores.empty() ? json() : json(finding.cores.front())},
                   {"cores", finding.cores},
                   {"cycle", finding.cycle},
                   {"fix", finding.fix}};
    if (finding.processor) record["processor"] = name_of(*finding.processor);
    if (finding.other) record["other"] = {{"file", finding.other->file}, {"line", finding.other->line}};
    return record;
}

json result_json(const Run& run) {
    const Result& result = run.result;
    json fields = {{"format", json_format},
                   {"title", result.title},
                   {"start", result.span.start},
                   {"cycles", result.cycles()},
                   {"ns", result.ns()},
                   {"window_cycles", result.window ? result.window->length() : 0},
                   {"reads", result.traffic.reads},
                   {"writes", result.traffic.writes},
                   {"bytes_read", result.traffic.bytes_read},
                   {"bytes_written", result.traffic.bytes_written},
                   {"gbps", result.gbps()}};
    fields["shared_rows"] = run.shared_rows.count;
    fields["chip"] = chip_label_json(run);
    fields["bottleneck"] = bottleneck_json(run.bottleneck);
    fields["riscs"] = json_list(result.riscs, risc_json);
    fields["findings"] = json_list(result.findings, finding_json);
    fields["prints"] = json_list(result.prints, print_json);
    fields["configuration"] = configuration_json(run);
    add_loads(fields, run);
    return fields;
}

}  // namespace stripesim
