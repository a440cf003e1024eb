#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/html/page.hpp"
#include "sim/html/pages.hpp"
#include "sim/html/run_figures.hpp"
#include "sim/report/finding_text.hpp"
#include "sim/report/phrases.hpp"
#include "sim/report/run_tables.hpp"
#include "sim/result/names.hpp"
#include "sim/summary/result_json.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_printed_lines = 2000;
constexpr std::size_t most_lines_per_kernel = 12;

std::vector<Card> headline_cards(const Run& run) {
    const Result& result = run.result;
    const Traffic& traffic = result.traffic;
    const auto errors = std::ranges::count(result.findings, Severity::error, &Finding::severity);
    std::vector<Card> cards{
        {"Bandwidth", fmt::format("{:.1f} GB/s", result.gbps()),
         result.window ? fmt::format("over a window of {} cycles", with_commas(result.window->length()))
                       : "over the whole run"},
        {"Time", describe_time(result.ns()), counted(result.cycles(), "cycle")},
        {"Read", describe_bytes(traffic.bytes_read),
         counted(static_cast<long long>(traffic.reads), "request")},
        {"Written", describe_bytes(traffic.bytes_written),
         counted(static_cast<long long>(traffic.writes), "request")},
        {"Findings", counted(errors, "error"), counted(std::ssize(result.findings) - errors, "warning")}};
    cards.push_back({"Shared rows", std::to_string(run.shared_rows.count), run.shared_rows.first});
    return cards;
}

Html prints_html(const Result& result) {
    std::string text;
    for (std::size_t i = 0; i < std::min(result.prints.size(), most_printed_lines); ++i) {
        text += printable(print_line(result.prints[i])) + '\n';
    }
    if (result.prints.size() > most_printed_lines) {
        text += fmt::format("The JSON has the other {} lines.", result.prints.size() - most_printed_lines);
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

Html params_html(const std::vector<std::pair<std::string, std::string>>& params) {
    Table table{{{"Param"}, {"Value"}}};
    for (const auto& [name, value] : params) table.rows.push_back({name, value});
    return folded_html("Params", table_html(table));
}

std::string run_page(const Run& run, const std::string& expected) {
    const Summary summary = summarise(result_json(run));
    const Result& result = run.result;
    Page page(result.title.empty() ? "A stripesim run" : result.title, {describe_chip(summary.chip)});
    page.add_lead(cards_html(headline_cards(run)));
    page.add_lead(callout_html("Bottleneck: " + summary.bottleneck.kind, run.bottleneck.sentence,
                               run.bottleneck.evidence + ' ' + run.bottleneck.advice));
    page.add_section("Findings", "What would go wrong on a card.", findings_html(result.findings));
    page.add_section(
        "Links",
        "Point at a core, or click it, to see the routes of its data. Cores show their logical x,y and "
        "DRAM endpoints their bank.port; the axes are NoC 0 coordinates.",
        floor_plan_figure(run, summary));
    page.add_section(
        "DRAM",
        "The black line is the ceiling. A part can be busy below it, with many small requests or with "
        "misses of DRAM rows.",
        dram_figure(run));
    page.add_section("Bandwidth", "The dashed line is the run's figure, over the time that it is taken from.",
                     side_by_side({{"Payload arriving over time", bandwidth_figure(result)},
                                   {result.window ? "Rate against distance" : "Finish time against distance",
                                    distance_figure(run)}}));
    page.add_section("Where the time goes", "As shares of each kernel's time, over all its RISCs.",
                     table_html(kernel_table(result)) +
                         table_html(line_table(result, most_lines_per_kernel)) +
                         table_html(zone_table(result)));
    page.add_section(
        "Timeline",
        "A lane for each RISC. To zoom in on single waits and transfers, open --trace in Perfetto.",
        timeline_figure(result));
    page.add_section("Expected", "",
                     expected.empty() ? Html{} : html("<pre>{}</pre>", without_colour(expected)));
    page.add_section("Kernel output", "", prints_html(result));
    page.add_section("Set-up", "",
                     (run.program ? params_html(run.program->params) : Html{}) +
                         folded_html("Every RISC", table_html(risc_table(run))));
    return page.text();
}

}  // namespace stripesim
