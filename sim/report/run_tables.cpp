#include "sim/report/run_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/observe/analysis/flow_totals.hpp"
#include "sim/observe/analysis/resources.hpp"
#include "sim/observe/analysis/time_split.hpp"
#include "sim/observe/names.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// A line that takes less of its kernel's time is not listed.
constexpr double least_line_share = 0.02;
constexpr std::size_t brief_lines = 3;
constexpr std::size_t all_lines = 50;
constexpr std::size_t most_source_letters = 48;

/// The chip, the time, the traffic and the shared rows, as names and values.
Table headline_table(const Launch& launch) {
    const ChipSpec& chip = launch.chip;
    const std::string window =
        launch.window ? fmt::format(" over a window of {} cycles", with_commas(launch.window->length())) : "";
    Table table{{{""}, {""}}};
    table.rows = {
        {"Chip", describe_chip({chip.name, chip.clock_mhz, chip.firmware, chip.firmware_note, {}})},
        {"Time", fmt::format("{}, {}", counted(launch.cycles(), "cycle"), describe_time(launch.ns()))},
        {"Bandwidth", fmt::format("{:.1f} GB/s{}", launch.gbps(), window)},
        {"Reads", describe_traffic(launch.traffic.reads, launch.traffic.bytes_read)},
        {"Writes", describe_traffic(launch.traffic.writes, launch.traffic.bytes_written)}};
    if (const auto& best = launch.best_rate) {
        table.rows.push_back(
            {"Best placement", fmt::format("at most {:.1f} GB/s, set by {}; the run reaches {} of that",
                                           best->gbps, best->cause, percent(launch.gbps() / best->gbps))});
    }
    if (launch.roofline) table.rows.push_back({"Roofline", describe_roofline(launch)});
    const auto& [pairs, first] = launch.shared_rows;
    table.rows.push_back({"Shared rows", std::to_string(pairs) + (first.empty() ? "" : " (" + first + ")")});
    return table;
}

/// The rate of each DRAM bank in use and of its ports, and the load on its channels.
Table bank_table(const Launch& launch) {
    Table table{{{"DRAM"}, {"GB/s", true}}};
    const std::size_t ports = launch.map.plan().banks().front().ports.size();
    for (std::size_t port = 0; port < ports; ++port)
        table.columns.push_back({fmt::format("Port {}", port), true});
    table.columns.push_back({"Channels busy"});
    std::map<int, std::map<NocCoord, std::uint64_t>> bytes_by_group;
    for (const EndpointLoad& endpoint : launch.loads.endpoints) {
        if (endpoint.requests > 0)
            bytes_by_group[endpoint.group][endpoint.tile] += endpoint.bytes_read + endpoint.bytes_written;
    }
    for (const auto& [group, bytes] : bytes_by_group) {
        const auto rate = [&](std::uint64_t moved) { return fmt::format("{:.1f}", gbps_of(launch, moved)); };
        Table::Row& row = table.rows.emplace_back(Table::Row{launch.map.group_name(group), ""});
        std::uint64_t total = 0;
        for (const NocCoord port :
             std::ranges::find(launch.map.plan().banks(), group, &DramBank::group)->ports) {
            const std::uint64_t moved = bytes.contains(port) ? bytes.at(port) : 0;
            row.emplace_back(moved > 0 ? rate(moved) : "-");
            total += moved;
        }
        row[1] = rate(total);
        std::string& busy = row.emplace_back("").text;
        for (const ChannelLoad& channel : launch.loads.channels) {
            if (channel.group == group)
                busy += fmt::format("{:>4} ", percent(load_of(launch, channel.busy_cycles)));
        }
    }
    return table;
}

}  // namespace

Table phase_table(const Launch& launch) {
    Table table{{{"From cycle", true}, {"Time", true}, {"Limit"}, {"Load", true}, {"Where"}}};
    if (launch.phases.size() < 2) return table;
    for (const auto& [start, end, limit] : launch.phases) {
        table.rows.push_back(
            {with_commas(start - launch.span.start),
             percent(static_cast<double>(end - start) / static_cast<double>(launch.load_span().length())),
             std::string(name_of(limit.kind)), percent(limit.load), limit.where});
    }
    return table;
}

std::string describe_roofline(const Launch& launch) {
    const auto& roofline = launch.roofline;
    if (!roofline) return "";
    return fmt::format("at least {}, set by {}; the run reaches {} of that speed",
                       describe_time(roofline->ns()), roofline->roof(),
                       percent(roofline->ns() / launch.to_ns(launch.load_span().length())));
}

Table kernel_table(const Launch& launch) {
    Table table{{{"Kernel"},
                 {"RISCs", true},
                 {"First ends", true},
                 {"Last ends", true},
                 {"Running", true},
                 {"CB", true},
                 {"Barrier", true},
                 {"Semaphore", true},
                 {"NIU", true}}};
    for (const KernelTime& kernel : kernel_times(launch)) {
        const TimeSplit& split = kernel.split;
        const auto share = [&](Activity activity) { return percent(split.share(split[activity])); };
        table.rows.push_back({describe_kernel(*kernel.first), std::to_string(kernel.riscs),
                              with_commas(kernel.earliest_end - launch.span.start),
                              with_commas(kernel.latest_end - launch.span.start), share(Activity::running),
                              share(Activity::circular_buffer), percent(split.share(split.barriers())),
                              share(Activity::semaphore), share(Activity::niu)});
    }
    return table;
}

Table line_table(const Launch& launch, std::size_t most_per_kernel) {
    Table table{{{"Line"}, {"RISC"}, {"Time", true}, {"Spent"}, {"Source"}}};
    for (const KernelTime& kernel : kernel_times(launch)) {
        std::size_t shown = 0;
        for (const LineTime& line : kernel.lines) {
            const double share = static_cast<double>(line.cycles) / static_cast<double>(kernel.lines_cycles);
            if (line.where.line == 0 || share < least_line_share || shown++ >= most_per_kernel) continue;
            table.rows.push_back({short_place(line.where), std::string(name_of(kernel.first->processor)),
                                  percent(share), describe_activity(line.activity),
                                  source_line(line.where, most_source_letters)});
        }
    }
    return table;
}

Table zone_table(const Launch& launch) {
    Table table{{{"Zone"}, {"Kernel"}, {"Count", true}, {"Mean cycles", true}}};
    for (const KernelTime& kernel : kernel_times(launch)) {
        for (const auto& [name, zone] : kernel.zones) {
            const auto count = static_cast<long long>(std::max<std::uint64_t>(zone.count, 1));
            table.rows.push_back({name, describe_kernel(*kernel.first),
                                  with_commas(static_cast<long long>(zone.count)),
                                  figure(static_cast<double>(zone.cycles) / static_cast<double>(count))});
        }
    }
    return table;
}

Table risc_table(const Launch& launch) {
    Table table{{{"Core"},
                 {"Kernel"},
                 {"NoC", true},
                 {"Start", true},
                 {"End", true},
                 {"Bytes read", true},
                 {"Bytes written", true},
                 {"DRAM ports"}}};
    const auto flows = flows_by_risc(launch);
    for (std::size_t i = 0; i < flows.size(); ++i) {
        const RiscResult& risc = launch.riscs[i];
        std::set<std::string> ports;
        for (const Flow& flow : flows[i]) {
            if (launch.map.is_endpoint(flow.remote)) ports.insert(launch.map.endpoint_name(flow.remote));
        }
        table.rows.push_back({name_of(risc.core), describe_kernel(risc), std::to_string(risc.noc),
                              with_commas(risc.start - launch.span.start),
                              with_commas(risc.end - launch.span.start),
                              with_commas(static_cast<long long>(risc.bytes_read)),
                              with_commas(static_cast<long long>(risc.bytes_written)),
                              listed({ports.begin(), ports.end()}, ports.size())});
    }
    return table;
}

std::string print_line(const Print& print) {
    return fmt::format("{} {}: {}", name_of(print.core), name_of(print.processor), print.text);
}

std::string run_text(const Launch& launch, bool verbose) {
    std::string text;
    for (const Print& print : launch.prints) text += printable(print_line(print)) + '\n';
    if (!text.empty()) text += '\n';
    if (!launch.title.empty()) text += printable(launch.title) + "\n\n";
    text += table_text(headline_table(launch));
    if (const auto& captured = launch.captured) {
        text += fmt::format("\nAs captured, it took {} cycles", with_commas(captured->cycles));
        if (captured->same_output && captured->output_bytes > 0) {
            text += fmt::format(", and left the same {} of output",
                                counted(static_cast<long long>(captured->output_bytes), "byte"));
        }
        text += ".\n";
    }

    const Bottleneck& bottleneck = launch.bottleneck;
    text += fmt::format("\nBottleneck ({}): {}\n", name_of(bottleneck.kind), printable(bottleneck.sentence));
    for (const std::string& line : {bottleneck.evidence, bottleneck.advice}) {
        if (!line.empty()) text += line + '\n';
    }
    for (const Table& table : {phase_table(launch), bank_table(launch), kernel_table(launch),
                               line_table(launch, verbose ? all_lines : brief_lines), zone_table(launch),
                               verbose ? risc_table(launch) : Table{}}) {
        if (!table.rows.empty()) text += '\n' + table_text(table);
    }
    return text;
}

}  // namespace stripesim
