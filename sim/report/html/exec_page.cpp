#include "sim/report/html/exec_page.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "sim/report/html/charts.hpp"
#include "sim/report/html/page.hpp"
#include "sim/report/html/run_figures.hpp"
#include "sim/report/html/style.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/phrases.hpp"
#include "sim/report/run_tables.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_names_charted = 20;
constexpr std::size_t lines_for_each_kernel = 6;

std::string share_of_time(double ns, const ExecSummary& summary) {
    return percent(summary.ns > 0 ? ns / summary.ns : 0, 1);
}

Html time_by_name(const ExecSummary& summary) {
    std::map<std::string, std::pair<double, long long>> totals;
    for (const LaunchRow& launch : summary.launches) {
        totals[launch.name].first += launch.ns;
        ++totals[launch.name].second;
    }
    std::vector<Bar> bars;
    for (const auto& [name, total] : totals) {
        const auto [ns, count] = total;
        bars.push_back(
            {name, ns,
             fmt::format("{}, {}, {}", describe_time(ns), share_of_time(ns, summary), counted(count, "time")),
             series_colour(0)});
    }
    std::ranges::stable_sort(bars, std::greater{}, &Bar::value);
    bars.resize(std::min(bars.size(), most_names_charted));
    return bars.empty() ? Html{} : bar_chart(bars);
}

Table launch_table(const ExecSummary& summary) {
    Table table{{{"Launch", true},
                 {"Name"},
                 {"Cores", true},
                 {"Time", true},
                 {"Share", true},
                 {"Read", true},
                 {"Written", true},
                 {"Bottleneck"}}};
    for (const LaunchRow& launch : summary.launches) {
        table.rows.push_back({std::to_string(table.rows.size()), launch.name, std::to_string(launch.cores),
                              describe_time(launch.ns), share_of_time(launch.ns, summary),
                              describe_bytes(launch.bytes_read), describe_bytes(launch.bytes_written),
                              launch.finished
                                  ? Table::Cell(fmt::format("{}: {}", name_of(launch.bottleneck.kind),
                                                            launch.bottleneck.where))
                                  : Table::Cell("did not finish", Colour::red)});
    }
    return table;
}

Html launch_figures(const Launch& launch) {
    const Bottleneck& bottleneck = launch.bottleneck;
    return callout_html(fmt::format("Bottleneck: {}", name_of(bottleneck.kind)), bottleneck.sentence,
                        bottleneck.evidence + ' ' + bottleneck.advice) +
           table_html(kernel_table(launch)) + table_html(line_table(launch, lines_for_each_kernel)) +
           folded_html("Links", floor_plan_figure(launch, summarise(result_json(launch)))) +
           folded_html("DRAM", dram_figure(launch)) +
           folded_html("Bandwidth",
                       side_by_side({{"Payload arriving over time", bandwidth_figure(launch)},
                                     {"Finish time against distance", distance_figure(launch)}})) +
           folded_html("Timeline", timeline_figure(launch));
}

}  // namespace

std::string exec_page(const ExecSummary& summary) {
    const auto errors = std::ranges::count(summary.findings, Severity::error, &Finding::severity);
    Page page(summary.title, {describe_chip(summary.chip), std::string(not_checked)});
    page.add_lead(cards_html(
        {{"Kernel time", describe_time(summary.ns), "without the host's time between launches"},
         {"Launches", with_commas(std::ssize(summary.launches))},
         {"Findings", counted(errors, "error"), counted(std::ssize(summary.findings) - errors, "warning")}}));
    page.add_section("Findings", "What would go wrong on a card.", findings_html(summary.findings));
    page.add_section("Where the time goes", "Launches of the same name, taken together.",
                     time_by_name(summary));
    for (const auto& [index, launch] : summary.slowest) {
        page.add_section(fmt::format("Launch {}: {}", index, launch.title),
                         fmt::format("One of the slowest: {}, which is {} of the time.",
                                     describe_time(launch.ns()), share_of_time(launch.ns(), summary)),
                         launch_figures(launch));
    }
    page.add_section("All launches", "Each is timed from its first kernel's start to its last kernel's end.",
                     table_html(launch_table(summary)));
    return page.text();
}

}  // namespace stripesim
