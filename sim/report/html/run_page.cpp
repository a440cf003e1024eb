#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/observe/names.hpp"
#include "sim/report/finding_text.hpp"
#include "sim/report/html/page.hpp"
#include "sim/report/html/run_figures.hpp"
#include "sim/report/html/run_page.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/phrases.hpp"
#include "sim/report/run_tables.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_printed_lines = 2000;
constexpr std::size_t most_lines_per_kernel = 12;

std::vector<Headline> headline_cards(const Launch& launch) {
    const Traffic& traffic = launch.traffic;
    const auto errors = std::ranges::count(launch.findings, Severity::error, &Finding::severity);
    std::vector<Headline> cards{
        {"Bandwidth", fmt::format("{:.1f} GB/s", launch.gbps()),
         launch.window ? fmt::format("over a window of {} cycles", with_commas(launch.window->length()))
                       : "over the whole run"},
        {"Time", describe_time(launch.ns()), counted(launch.cycles(), "cycle")},
        {"Read", describe_bytes(traffic.bytes_read),
         counted(static_cast<long long>(traffic.reads), "request")},
        {"Written", describe_bytes(traffic.bytes_written),
         counted(static_cast<long long>(traffic.writes), "request")},
        {"Findings", counted(errors, "error"), counted(std::ssize(launch.findings) - errors, "warning")}};
    if (const auto& best = launch.best_rate)
        cards.push_back({"Best placement", fmt::format("at most {:.1f} GB/s", best->gbps), best->cause});
    cards.push_back({"Shared rows", std::to_string(launch.shared_rows.count), launch.shared_rows.first});
    return cards;
}

Html prints_html(const Launch& launch) {
    std::string text;
    for (std::size_t i = 0; i < std::min(launch.prints.size(), most_printed_lines); ++i) {
        text += printable(print_line(launch.prints[i])) + '\n';
    }
    if (launch.prints.size() > most_printed_lines) {
        text += fmt::format("The JSON has the other {} lines.", launch.prints.size() - most_printed_lines);
    }
    return text.empty() ? Html{} : html("<pre>{}</pre>", text);
}

}  // namespace

Html findings_html(const std::vector<Finding>& findings) {
    Html all;
    for (const Finding& finding : findings) {
        all += html("<pre class='{}'>{}</pre>\n", name_of(finding.severity), finding_text(finding));
    }
    return all;
}

Html limits_html(const Launch& launch) {
    return table_html(phase_table(launch)) +
           (launch.roofline ? html("<p class='note'>Roofline: {}.</p>", describe_roofline(launch)) : Html{});
}

Html params_html(const std::vector<std::pair<std::string, std::string>>& params) {
    Table table{{{"Param"}, {"Value"}}};
    for (const auto& [name, value] : params) table.rows.push_back({name, value});
    return folded_html("Params", table_html(table));
}

std::string run_page(const Launch& launch, const std::string& expected) {
    const Summary summary = summarise(result_json(launch));
    Page page(launch.title.empty() ? "A stripesim run" : launch.title, {describe_chip(summary.chip)});
    page.add_lead(cards_html(headline_cards(launch)));
    page.add_lead(callout_html("Bottleneck: " + summary.bottleneck.kind, launch.bottleneck.sentence,
                               launch.bottleneck.evidence + ' ' + launch.bottleneck.advice));
    page.add_lead(limits_html(launch));
    page.add_section("Findings", "What would go wrong on a card.", findings_html(launch.findings));
    page.add_section(
        "Links",
        "Point at a core, or click it, to see the routes of its data. Cores show their logical x,y and "
        "DRAM endpoints their bank.port; the axes are NoC 0 coordinates.",
        floor_plan_figure(launch, summary));
    page.add_section(
        "DRAM",
        "The black line is the ceiling. A part can be busy below it, with many small requests or with "
        "misses of DRAM rows.",
        dram_figure(launch));
    page.add_section("Bandwidth", "The dashed line is the run's figure, over the time that it is taken from.",
                     side_by_side({{"Payload arriving over time", bandwidth_figure(launch)},
                                   {launch.window ? "Rate against distance" : "Finish time against distance",
                                    distance_figure(launch)}}));
    page.add_section("Where the time goes", "As shares of each kernel's time, over all its RISCs.",
                     table_html(kernel_table(launch)) +
                         table_html(line_table(launch, most_lines_per_kernel)) +
                         table_html(zone_table(launch)));
    page.add_section(
        "Timeline",
        "A lane for each RISC. To zoom in on single waits and transfers, open --trace in Perfetto.",
        timeline_figure(launch));
    page.add_section("Expected", "",
                     expected.empty() ? Html{} : html("<pre>{}</pre>", without_colour(expected)));
    page.add_section("Kernel output", "", prints_html(launch));
    page.add_section("Set-up", "",
                     params_html(launch.params) + folded_html("Every RISC", table_html(risc_table(launch))));
    return page.text();
}

}  // namespace stripesim
