#include "sim/study/sweep/sweep_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/gpu/gpu.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// Those for which any case has a figure.
std::vector<CountColumn> count_columns(const Sweep& sweep) {
    std::vector<CountColumn> columns = gpu_count_columns();
    columns.insert(columns.begin(), {"Shared rows", "shared_rows", [](const Summary& summary) {
                                         return summary.chip.is_gpu() ? ""
                                                                      : std::to_string(summary.shared_rows);
                                     }});
    std::erase_if(columns, [&](const CountColumn& column) {
        return std::ranges::all_of(sweep.cases, [&](const auto& numbered) {
            return column.cell(numbered.second.outcome.summary).empty();
        });
    });
    return columns;
}

constexpr std::size_t most_heading_lines = 6;
/// In a longer sweep only the best and the worst case get their bottleneck's sentence.
constexpr std::size_t most_sentences = 8;

/// In a steady-rate run the time is only that of the window.
bool has_times(const Sweep& sweep) {
    return std::ranges::any_of(sweep.cases, [](const auto& numbered) {
        const Outcome& outcome = numbered.second.outcome;
        return outcome.failure.empty() && outcome.summary.window_cycles == 0;
    });
}

bool has_spreads(const Sweep& sweep) {
    return std::ranges::any_of(
        sweep.cases, [](const auto& numbered) { return numbered.second.outcome.spread.has_value(); });
}

std::optional<double> metric_value(const SweepCase& entry, std::size_t metric) {
    return metric < entry.outcome.readings.size() ? entry.outcome.readings[metric].value : std::nullopt;
}

Table::Row ranking_row(const RankedCase& ranked, const Sweep& sweep, bool times, std::optional<RankBy> ranges,
                       const std::vector<CountColumn>& counts) {
    const Summary& summary = ranked.entry->outcome.summary;
    if (!ranked.entry->outcome.failure.empty()) return {{"failed", Colour::red}, ranked.entry->name};
    Table::Row row{
        ranked.rank > 0 ? Table::Cell(std::to_string(ranked.rank)) : Table::Cell("error", Colour::red),
        ranked.entry->name, fmt::format("{:.1f}", summary.gbps)};
    if (times) row.emplace_back(summary.window_cycles == 0 ? describe_time(summary.ns) : "");
    row.emplace_back(ranked.rank > 0 ? fmt::format("{:.2f}x", ranked.speed_up) : "");
    const std::optional<Spread>& spread = ranked.entry->outcome.spread;
    if (ranges) row.emplace_back(spread ? range_text(*spread, *ranges) : "");
    for (std::size_t metric = 0; metric < sweep.metrics.size(); ++metric) {
        const auto value = metric_value(*ranked.entry, metric);
        row.emplace_back(value ? figure(*value) : "");
    }
    const BottleneckSummary& bottleneck = summary.bottleneck;
    for (const CountColumn& count : counts) row.emplace_back(count.cell(summary));
    row.insert(row.end(),
               {bottleneck.kind, fmt::format("{}, {}", bottleneck.where, percent(bottleneck.load))});
    return row;
}

Table::Row csv_row(const RankedCase& ranked, const Sweep& sweep, const std::vector<CountColumn>& counts) {
    const auto number = [](auto value) { return fmt::format("{}", value); };
    const SweepCase& entry = *ranked.entry;
    const Summary& summary = entry.outcome.summary;
    Table::Row row{ranked.rank > 0 ? number(ranked.rank) : "", entry.name, entry.file};
    for (const std::string& key : sweep.varied) row.emplace_back(setting_value(entry, key));
    row.emplace_back(ranked.problem);
    if (!entry.outcome.failure.empty()) return row;
    row.insert(row.end(), {summary.title, summary.chip.name, summary.chip.firmware, number(summary.gbps),
                           ranked.rank > 0 ? number(ranked.speed_up) : "", number(summary.cycles),
                           number(summary.ns), number(summary.bytes_read), number(summary.bytes_written)});
    for (const CountColumn& count : counts) row.emplace_back(count.cell(summary));
    row.insert(row.end(),
               {summary.bottleneck.kind, summary.bottleneck.where, number(summary.bottleneck.load)});
    for (std::size_t metric = 0; metric < sweep.metrics.size(); ++metric) {
        const auto value = metric_value(entry, metric);
        row.emplace_back(value ? number(*value) : "");
    }
    if (const std::optional<Spread>& spread = entry.outcome.spread) {
        row.insert(row.end(), {number(spread->least_gbps), number(spread->most_gbps),
                               number(spread->least_ns), number(spread->most_ns)});
    }
    return row;
}

}  // namespace

std::vector<std::string> sweep_heading(const Sweep& sweep) {
    std::vector<std::string> titles;
    std::vector<std::string> chips;
    const auto note = [](std::vector<std::string>& lines, const std::string& line) {
        if (!line.empty() && lines.size() < most_heading_lines && std::ranges::count(lines, line) == 0) {
            lines.push_back(line);
        }
    };
    for (const auto& [index, entry] : sweep.cases) {
        if (!entry.outcome.failure.empty()) continue;
        note(titles, entry.outcome.summary.title);
        note(chips, describe_chip(entry.outcome.summary.chip));
    }
    titles.insert(titles.end(), chips.begin(), chips.end());
    return titles;
}

Table ranking_table(const Sweep& sweep, RankBy by) {
    const bool times = has_times(sweep);
    Table table{{{"Rank", true}, {"Case"}, {"GB/s", true}}};
    if (times) table.columns.push_back({"Time", true});
    table.columns.push_back({"Speed-up", true});
    const auto ranges = has_spreads(sweep) ? std::optional(ranked_by(sweep, by)) : std::nullopt;
    if (ranges) table.columns.push_back({"Range", true});
    for (const std::string& metric : sweep.metrics) table.columns.push_back({metric, true});
    const auto counts = count_columns(sweep);
    for (const CountColumn& count : counts) table.columns.push_back({count.heading, true});
    table.columns.insert(table.columns.end(), {{"Limit"}, {"Busiest resource"}});
    for (const RankedCase& ranked : rank_cases(sweep, by))
        table.rows.push_back(ranking_row(ranked, sweep, times, ranges, counts));
    return table;
}

std::vector<std::string> sweep_remarks(const Sweep& sweep, RankBy by) {
    std::vector<std::string> remarks;
    std::set<std::uint64_t> payloads;
    for (const auto& [index, entry] : sweep.cases) {
        if (!sweep.problem(entry).empty()) continue;
        if (remarks.empty()) remarks.push_back("Speed-up is over " + entry.name + '.');
        const Summary& summary = entry.outcome.summary;
        if (summary.window_cycles == 0) payloads.insert(summary.bytes_read + summary.bytes_written);
    }
    if (const auto tied = std::ranges::count(rank_cases(sweep, by), 1, &RankedCase::rank); tied > 1) {
        remarks.push_back(fmt::format(
            "The first {} cases tie{}.", tied,
            has_spreads(sweep) ? ": small changes of start times move them by more than they differ" : ""));
    }
    if (by == RankBy::gbps && payloads.size() > 1) {
        remarks.emplace_back(
            "The cases move different amounts of data. To rank them by time, add --rank time.");
    }
    if (sweep.cases.size() < sweep.total) {
        remarks.push_back(
            fmt::format("These are {} of the sweep's {} cases.", sweep.cases.size(), sweep.total));
    }
    const auto is_carried = [](const auto& numbered) { return numbered.second.carried; };
    if (const auto carried = std::ranges::count_if(sweep.cases, is_carried); carried > 0)
        remarks.push_back(
            fmt::format("--resume kept {} with other settings.", counted(carried, "earlier case")));
    if (sweep.has_gpu()) remarks.emplace_back(gpu_caveat);
    return remarks;
}

std::string sweep_markdown(const Sweep& sweep, RankBy by) {
    return table_markdown(ranking_table(sweep, by)) +
           (sweep.has_gpu() ? fmt::format("\n{}\n", gpu_caveat) : "");
}

std::string sweep_text(const Sweep& sweep, RankBy by) {
    std::string text;
    for (const std::string& line : sweep_heading(sweep)) text += printable(line) + '\n';
    text += (text.empty() ? "" : "\n") + table_text(ranking_table(sweep, by)) + '\n';

    auto ranked = rank_cases(sweep, by);
    std::erase_if(ranked, [](const RankedCase& row) { return row.rank == 0; });
    if (ranked.size() > most_sentences) ranked.erase(ranked.begin() + 1, ranked.end() - 1);
    for (const RankedCase& row : ranked) {
        text += printable(row.entry->name + ": " + row.entry->outcome.summary.bottleneck.sentence) + '\n';
    }
    if (!ranked.empty()) {
        text += "\nFor the best case: " + printable(ranked.front().entry->outcome.summary.bottleneck.advice) +
                '\n';
    }
    for (const std::string& remark : sweep_remarks(sweep, by)) text += printable(remark) + '\n';
    return text;
}

std::string sweep_csv(const Sweep& sweep, RankBy by) {
    Table table{{{"rank"}, {"case"}, {"file"}}};
    for (const std::string& key : sweep.varied) table.columns.push_back({key});
    for (const char* heading : {"problem", "title", "chip", "firmware", "gbps", "speed_up", "cycles", "ns",
                                "bytes_read", "bytes_written"}) {
        table.columns.push_back({heading});
    }
    const auto counts = count_columns(sweep);
    for (const CountColumn& count : counts) table.columns.push_back({count.field});
    table.columns.insert(table.columns.end(), {{"bottleneck"}, {"where"}, {"load"}});
    for (const std::string& metric : sweep.metrics) table.columns.push_back({metric});
    if (has_spreads(sweep))
        table.columns.insert(table.columns.end(), {{"least_gbps"}, {"most_gbps"}, {"least_ns"}, {"most_ns"}});
    for (const RankedCase& ranked : rank_cases(sweep, by))
        table.rows.push_back(csv_row(ranked, sweep, counts));
    return table_csv(table);
}

}  // namespace stripesim
