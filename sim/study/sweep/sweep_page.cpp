#include <algorithm>
#include <set>

#include "sim/gpu/gpu.hpp"
#include "sim/report/html/charts.hpp"
#include "sim/report/html/noc_drawing.hpp"
#include "sim/report/html/page.hpp"
#include "sim/report/html/plot.hpp"
#include "sim/report/html/style.hpp"
#include "sim/report/phrases.hpp"
#include "sim/study/sweep/sweep_tables.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// A longer sweep shows this many, half of them its best cases and half its worst. The table has them all.
constexpr std::size_t most_bars = 40;
constexpr std::size_t most_floor_plans = 12;
constexpr std::size_t most_sweep_lines = 8;

std::vector<RankedCase> best_and_worst(std::vector<RankedCase> ranked, std::size_t most) {
    const auto half = static_cast<std::ptrdiff_t>(most / 2);
    if (ranked.size() > most) ranked.erase(ranked.begin() + half, ranked.end() - half);
    return ranked;
}

std::string describe_speed(const Summary& summary, RankBy by) {
    return by == RankBy::gbps && summary.gbps > 0 ? fmt::format("{:.1f} GB/s", summary.gbps)
                                                  : describe_time(summary.ns);
}

Html ranking_bars(const std::vector<RankedCase>& ranked, RankBy by) {
    std::vector<Bar> bars;
    for (const RankedCase& row : best_and_worst(ranked, most_bars)) {
        bars.push_back(
            {fmt::format("{}. {}", row.rank, row.entry->name), row.speed_up,
             fmt::format("{}, {:.2f}x", describe_speed(row.entry->outcome.summary, by), row.speed_up),
             series_colour(row.rank == 1 ? 2 : 0)});
    }
    return bar_chart(bars);
}

std::size_t place_in(std::vector<std::string>& names, const std::string& name) {
    const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (place == names.size()) names.push_back(name);
    return place;
}

/// The values of one key along the bottom, and a line for each combination of the other keys; or, if those
/// are too many to tell apart, only dots.
Html sweep_plot(const Sweep& sweep, const std::string& key, RankBy by) {
    Plot plot{key, by == RankBy::gbps ? "GB/s" : "ns"};
    std::vector<std::string> values;
    std::vector<std::string> lines;
    Series cloud;
    for (const auto& [index, entry] : sweep.cases) {
        const std::string value = setting_value(entry, key);
        const auto x = static_cast<double>(place_in(values, value));
        std::string others = entry.name;
        const std::string own = fmt::format("{}={}", key, value);
        const std::size_t at = (" " + others).find(" " + own);
        if (at == std::string::npos || !sweep.problem(entry).empty()) continue;
        const Summary& summary = entry.outcome.summary;
        const PlotPoint point{x, by == RankBy::gbps ? summary.gbps : summary.ns,
                              entry.name + ": " + describe_speed(summary, by)};
        cloud.points.push_back(point);
        if (lines.size() > most_sweep_lines) continue;
        const std::size_t line = place_in(lines, others.erase(at, own.size() + 1));
        if (line == plot.series.size()) plot.series.push_back({others, Series::Shape::joined_dots});
        plot.series[line].points.push_back(point);
    }
    if (lines.size() > most_sweep_lines) plot.series = {cloud};
    plot.x = category_scale(values);
    return plot_html(plot);
}

/// The NoCs that any case uses, or else the first.
std::vector<int> nocs_in_use(const std::vector<RankedCase>& ranked) {
    std::set<int> nocs;
    for (const RankedCase& row : ranked) {
        const std::vector<int>& links = row.entry->outcome.summary.link_percent;
        for (std::size_t i = 0; i < links.size(); ++i) {
            if (links[i] > 0) nocs.insert(static_cast<int>(i * noc_count / links.size()));
        }
    }
    return nocs.empty() ? std::vector{0} : std::vector(nocs.begin(), nocs.end());
}

Html cases_side_by_side(const std::vector<RankedCase>& ranked, RankBy by) {
    const std::vector<int> nocs = nocs_in_use(ranked);
    std::vector<const Summary*> all;
    all.reserve(ranked.size());
    for (const RankedCase& row : ranked) all.push_back(&row.entry->outcome.summary);
    std::vector<std::pair<std::string, Html>> panels;
    for (const RankedCase& row : best_and_worst(ranked, most_floor_plans)) {
        const Summary& summary = row.entry->outcome.summary;
        const Html loads = summary.chip.is_gpu() ? gpu_strips(summary, all)
                                                 : NocDrawing(summary.chip, nocs).svg(summary.link_percent) +
                                                       load_strip(summary.channel_percent);
        panels.emplace_back(fmt::format("{}. {}: {}", row.rank, row.entry->name, describe_speed(summary, by)),
                            loads + html("<p class='note'>{}</p>", summary.bottleneck.sentence));
    }
    return panels.empty() ? Html{}
                          : load_legend() + html("<div class='{}'>{}</div>", nocs.size() == 1 ? "narrow" : "",
                                                 side_by_side(panels));
}

void add_winner(Page& page, const Sweep& sweep, const std::vector<RankedCase>& ranked, RankBy by) {
    const RankedCase& best = ranked.front();
    const RankedCase& worst = ranked.back();
    const Summary& summary = best.entry->outcome.summary;
    page.add_lead(
        cards_html({{"Best", describe_speed(summary, by), best.entry->name},
                    {"Worst", describe_speed(worst.entry->outcome.summary, by), worst.entry->name},
                    {"Best over worst",
                     worst.speed_up > 0 ? fmt::format("{:.2f}x", best.speed_up / worst.speed_up) : ""},
                    {"Cases", std::to_string(sweep.cases.size()),
                     fmt::format("{} failed", sweep.cases.size() - ranked.size())}}));
    page.add_lead(callout_html("Bottleneck of the best case: " + summary.bottleneck.kind,
                               summary.bottleneck.sentence, summary.bottleneck.advice));
}

}  // namespace

std::string sweep_page(const Sweep& sweep, RankBy by) {
    Page page("Comparison of " + counted(std::ssize(sweep.cases), "case"), sweep_heading(sweep));
    std::vector<RankedCase> ranked;
    Html problems;
    for (const RankedCase& row : rank_cases(sweep, by)) {
        if (row.rank > 0) ranked.push_back(row);
        if (row.rank == 0)
            problems += html("<pre class='error'>{}: {}</pre>\n", row.entry->name, row.problem);
    }
    if (!ranked.empty()) add_winner(page, sweep, ranked, by);

    std::string remarks;
    for (const std::string& remark : sweep_remarks(sweep, by)) remarks += remark + ' ';
    std::vector<std::pair<std::string, Html>> charts{{"Speed", ranking_bars(ranked, by)}};
    for (const std::string& key : sweep.varied) charts.emplace_back("By " + key, sweep_plot(sweep, key, by));
    page.add_section("Sweep", remarks, side_by_side(charts));
    page.add_section("Side by side",
                     !ranked.empty() && ranked.front().entry->outcome.summary.chip.is_gpu()
                         ? gpu_strips_caption
                         : "The load on every link, and under it on every DRAM channel, on one scale.",
                     cases_side_by_side(ranked, by));
    page.add_section("Ranking", "", table_html(ranking_table(sweep, by)));
    page.add_section("Failed cases", "", problems);
    return page.text();
}

}  // namespace stripesim
