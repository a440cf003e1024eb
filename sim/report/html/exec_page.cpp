#include "sim/report/html/exec_page.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "sim/observe/names.hpp"
#include "sim/report/html/charts.hpp"
#include "sim/report/html/launch_sketch.hpp"
#include "sim/report/html/page.hpp"
#include "sim/report/html/run_figures.hpp"
#include "sim/report/html/style.hpp"
#include "sim/report/json/result_json.hpp"
#include "sim/report/phrases.hpp"
#include "sim/report/run_tables.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr std::size_t most_lines_charted = 20;
/// The slowest launches get so many sketches, and so many full sets of figures.
constexpr std::size_t most_sketches = 2500;
constexpr std::size_t most_drawn_in_full = 3;
constexpr std::size_t most_call_letters = 160;
constexpr std::size_t lines_for_each_kernel = 6;

std::string share_of_time(double ns, const ExecSummary& summary) {
    return percent(summary.ns > 0 ? ns / summary.ns : 0, 1);
}

std::string python_line(const PythonOp& op) { return op.where.file.empty() ? "" : short_place(op.where); }

Html time_by_line(const ExecSummary& summary) {
    std::map<std::pair<SourceLocation, std::string>, std::pair<double, long long>> totals;
    for (const LaunchRow& launch : summary.launches) {
        auto& [ns, count] = totals[{launch.op.where, launch.op.name.empty() ? launch.name : launch.op.name}];
        ns += launch.ns;
        ++count;
    }
    std::vector<Bar> bars;
    for (const auto& [call, total] : totals) {
        const auto& [where, name] = call;
        const auto [ns, count] = total;
        bars.push_back({where.file.empty() ? name : fmt::format("{} at {}", name, short_place(where)), ns,
                        fmt::format("{}, {}, {} {}", describe_time(ns), share_of_time(ns, summary),
                                    with_commas(count), count == 1 ? "launch" : "launches"),
                        series_colour(0)});
    }
    std::ranges::stable_sort(bars, std::greater{}, &Bar::value);
    bars.resize(std::min(bars.size(), most_lines_charted));
    return bar_chart(bars);
}

std::string call_text(const LaunchRow& launch) {
    const PythonOp& op = launch.op;
    std::string text;
    if (!op.where.file.empty()) {
        text = fmt::format("{}:{}: {}\n", short_path(op.where.file), op.where.line,
                           source_line(op.where, most_call_letters));
    }
    for (const OpTensor& tensor : op.inputs) text += fmt::format("in   {}\n", describe_tensor(tensor));
    for (const OpTensor& tensor : op.outputs) text += fmt::format("out  {}\n", describe_tensor(tensor));
    return fmt::format("{}runs {}{}{}", text, launch.name, launch.math_fidelity.empty() ? "" : " at ",
                       launch.math_fidelity);
}

Html ranked_row(std::size_t index, const ExecSummary& summary, const Html& figures) {
    const LaunchRow& launch = summary.launches[index];
    const Bottleneck& bottleneck = launch.bottleneck;
    return html(
        "<details class='op'><summary><span>{0}</span><span class='number'>{1}</span><span "
        "class='number'>{2}</span><span>{3}</span><span>{4}</span><span class='number'>{5}</span><span>{6}"
        "</span>{7}</summary><div id='launch-{0}'><p>{8}</p><p class='note'>{9} {10}</p><pre>{11}</pre>{12}"
        "</div></details>\n",
        index, describe_time(launch.ns), share_of_time(launch.ns, summary),
        describe_op(launch.op, launch.name), describe_shapes(launch.op), launch.cores(),
        python_line(launch.op),
        launch.finished ? html("<span>{}</span>", name_of(bottleneck.kind))
                        : html("<span class='bad'>did not finish</span>"),
        bottleneck.sentence + (launch.relief.empty() ? "" : " Relief: " + launch.relief + "."),
        bottleneck.evidence, bottleneck.advice, call_text(launch), figures);
}

Html ranked_ops(const ExecSummary& summary, const std::map<std::size_t, const Html*>& sketches) {
    if (summary.launches.empty()) return {};
    std::vector<std::size_t> order(summary.launches.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t index) { return summary.launches[index].ns; });
    Html rows = html(
        "{}<div class='op-headings'><span>Launch</span><span class='number'>Time</span><span "
        "class='number'>Share</span><span>Op</span><span>Shapes</span><span class='number'>Cores</span>"
        "<span>Python line</span><span>Bottleneck</span></div>\n",
        sketch_legend(summary.chip));
    const Html not_drawn =
        html("<p class='note'>Only the {} slowest launches are drawn.</p>", with_commas(most_sketches));
    for (const std::size_t index : order) {
        if (const auto original = summary.launches[index].reused_from) {
            rows += ranked_row(index, summary,
                               html("<p class='note'>Its time is reused from <a href='#launch-{0}'>launch "
                                    "{0}</a>, which is drawn for both.</p>",
                                    *original));
        } else {
            rows += ranked_row(index, summary, sketches.contains(index) ? *sketches.at(index) : not_drawn);
        }
    }
    return rows;
}

Html launch_figures(const Launch& launch) {
    const Bottleneck& bottleneck = launch.bottleneck;
    return callout_html(fmt::format("Bottleneck: {}", name_of(bottleneck.kind)), bottleneck.sentence,
                        bottleneck.evidence + ' ' + bottleneck.advice) +
           limits_html(launch) + table_html(kernel_table(launch)) +
           table_html(line_table(launch, lines_for_each_kernel)) +
           folded_html("Links", floor_plan_figure(launch, summarise(result_json(launch)))) +
           folded_html("DRAM", dram_figure(launch)) +
           folded_html("Bandwidth",
                       side_by_side({{"Payload arriving over time", bandwidth_figure(launch)},
                                     {"Finish time against distance", distance_figure(launch)}})) +
           folded_html("Timeline", timeline_figure(launch));
}

}  // namespace

void ExecPage::add(std::size_t index, Launch launch) {
    sketches_[{launch.cycles(), index}] = launch_sketch(launch) + limits_html(launch);
    if (sketches_.size() > most_sketches) sketches_.erase(sketches_.begin());

    launch.traffic.transfers = std::vector<TransferSpan>();
    const auto place = std::ranges::find_if(
        slowest_, [&](const auto& other) { return other.second.cycles() < launch.cycles(); });
    slowest_.emplace(place, index, std::move(launch));
    if (slowest_.size() > most_drawn_in_full) slowest_.pop_back();
}

std::string ExecPage::text(const ExecSummary& summary) const {
    const auto errors = std::ranges::count(summary.findings, Severity::error, &Finding::severity);
    Page page(summary.title, {describe_chip(summary.chip)});
    page.add_lead(cards_html(
        {{"Kernel time", describe_time(summary.ns), "without the host's time between launches"},
         {"Launches", with_commas(std::ssize(summary.launches))},
         {"Findings", counted(errors, "error"), counted(std::ssize(summary.findings) - errors, "warning")}}));
    page.add_section("Findings", "What would go wrong on a card.", findings_html(summary.findings));
    page.add_section("Where the time goes", "The launches of each Python line, taken together.",
                     time_by_line(summary));
    std::map<std::size_t, const Html*> sketches;
    for (const auto& [launch, sketch] : sketches_) sketches[launch.second] = &sketch;
    page.add_section(
        "Ops by time",
        "Open a row for its verdict, its NoC map and its timeline. A launch is timed from its first "
        "kernel's start to its last kernel's end.",
        ranked_ops(summary, sketches));
    for (const auto& [index, launch] : slowest_) {
        page.add_section(fmt::format("Launch {} in full", index),
                         fmt::format("One of the slowest: {} takes {}, which is {} of the time.",
                                     describe_op(launch.op, launch.title), describe_time(launch.ns()),
                                     share_of_time(launch.ns(), summary)),
                         launch_figures(launch));
    }
    return page.text();
}

}  // namespace stripesim
