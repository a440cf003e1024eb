#include "sim/report/run_tables.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/analysis/time_split.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// A line that takes less of its kernel's time is not listed.
constexpr double least_line_share = 0.02;

std::string describe_traffic(std::uint64_t requests, std::uint64_t bytes) {
    if (requests == 0) return "none";
    return counted(static_cast<long long>(requests), "request") + ", " +
           counted(static_cast<long long>(bytes), "byte");
}

std::string describe_shared_rows(const SharedRows& shared) {
    if (!shared.first) return "0";
    const auto& [one, other] = *shared.first;
    return fmt::format("{} (first: ports {}.{} and {}.{} on row {})", shared.count, one.bank, one.port,
                       other.bank, other.port, one.tile.y);
}

std::string kernel_name(const KernelTime& kernel) {
    const std::string file = short_place({kernel.first->source});
    return fmt::format("{}{}{}", file, file.empty() ? "" : " on ", name_of(kernel.first->processor));
}

}  // namespace

Table headline_table(const Run& run) {
    const Result& result = run.result;
    const ChipSpec& chip = result.chip;
    const std::string window =
        result.window ? fmt::format(" over a window of {} cycles", with_commas(result.window->length())) : "";
    Table table{{{""}, {""}}};
    table.rows = {
        {"Chip", describe_chip({chip.name, chip.clock_mhz, chip.firmware, chip.firmware_note, {}})},
        {"Time", fmt::format("{}, {}", counted(result.cycles(), "cycle"), describe_time(result.ns()))},
        {"Bandwidth", fmt::format("{:.1f} GB/s{}", result.gbps(), window)},
        {"Reads", describe_traffic(result.traffic.reads, result.traffic.bytes_read)},
        {"Writes", describe_traffic(result.traffic.writes, result.traffic.bytes_written)}};
    if (run.program) table.rows.push_back({"Shared rows", describe_shared_rows(run.program->shared_rows)});
    return table;
}

Table kernel_table(const Result& result) {
    Table table{{{"Kernel"},
                 {"RISCs", true},
                 {"First ends", true},
                 {"Last ends", true},
                 {"Running", true},
                 {"CB", true},
                 {"Barrier", true},
                 {"Semaphore", true},
                 {"NIU", true}}};
    for (const KernelTime& kernel : kernel_times(result)) {
        const TimeSplit& split = kernel.split;
        const auto share = [&](Activity activity) { return percent(split.share(split[activity])); };
        table.rows.push_back({kernel_name(kernel), std::to_string(kernel.riscs),
                              with_commas(kernel.earliest_end - result.span.start),
                              with_commas(kernel.latest_end - result.span.start), share(Activity::running),
                              share(Activity::circular_buffer), percent(split.share(split.barriers())),
                              share(Activity::semaphore), share(Activity::niu)});
    }
    return table;
}

Table line_table(const Result& result, std::size_t most_per_kernel) {
    Table table{{{"Line"}, {"RISC"}, {"Time", true}, {"Spent"}}};
    for (const KernelTime& kernel : kernel_times(result)) {
        std::size_t shown = 0;
        for (const LineTime& line : kernel.lines) {
            const double share = kernel.split.share(line.cycles);
            if (line.where.line == 0 || share < least_line_share || shown++ >= most_per_kernel) continue;
            table.rows.push_back({short_place(line.where), std::string(name_of(kernel.first->processor)),
                                  percent(share), describe_activity(line.activity)});
        }
    }
    return table;
}

Table zone_table(const Result& result) {
    Table table{{{"Zone"}, {"Kernel"}, {"Count", true}, {"Mean cycles", true}}};
    for (const KernelTime& kernel : kernel_times(result)) {
        for (const auto& [name, zone] : kernel.zones) {
            const auto count = static_cast<long long>(std::max<std::uint64_t>(zone.count, 1));
            table.rows.push_back({name, kernel_name(kernel), with_commas(static_cast<long long>(zone.count)),
                                  figure(static_cast<double>(zone.cycles) / static_cast<double>(count))});
        }
    }
    return table;
}

std::string print_line(const Print& print) {
    return fmt::format("{} {}: {}", name_of(print.core), name_of(print.processor), print.text);
}

std::string run_text(const Run& run) {
    std::string text;
    for (const Print& print : run.result.prints) text += printable(print_line(print)) + '\n';
    if (!text.empty()) text += '\n';
    if (!run.result.title.empty()) text += printable(run.result.title) + "\n\n";
    text += table_text(headline_table(run));

    const Bottleneck& bottleneck = run.bottleneck;
    text += fmt::format("\nBottleneck ({}): {}\n", name_of(bottleneck.kind), printable(bottleneck.sentence));
    if (!bottleneck.advice.empty()) text += bottleneck.advice + '\n';
    for (const Table& table : {kernel_table(run.result), line_table(run.result, 3), zone_table(run.result)}) {
        if (!table.rows.empty()) text += '\n' + table_text(table);
    }
    return text;
}

}  // namespace stripesim
