#include <algorithm>

#include "sim/observe/analysis/time_split.hpp"
#include "sim/report/html/charts.hpp"
#include "sim/report/html/run_figures.hpp"
#include "sim/report/html/scale.hpp"
#include "sim/report/html/style.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

/// However many waits a RISC has, its lane has this many cells, so the page stays small.
constexpr int lane_cells = 560;
constexpr int cell_width = 2;
constexpr int lane_left = 80;
constexpr int label_height = 14;

using ActivityCycles = std::array<double, all_activities.size()>;

const char* activity_colour(Activity activity) {
    // Waits on another RISC are pale, since they are not the cause.
    constexpr std::array colours{"#009e73", "#d5dae1", "#0072b2", "#7b52ab",
                                 "#56b4e9", "#f3dfa2", "#d55e00", "#cc79a7"};
    return colours.at(static_cast<std::size_t>(activity));
}

std::vector<ActivityCycles> cycles_in_cells(const RiscResult& risc, CycleSpan span) {
    std::vector<ActivityCycles> cells(lane_cells);
    const double cells_per_cycle = lane_cells / static_cast<double>(span.length());
    const auto add = [&](Activity activity, Cycle start, Cycle end) {
        const double from = static_cast<double>(std::max<Cycle>(start - span.start, 0)) * cells_per_cycle;
        const double to = static_cast<double>(end - span.start) * cells_per_cycle;
        for (int cell = static_cast<int>(from); cell < lane_cells && cell < to; ++cell) {
            cells[static_cast<std::size_t>(cell)].at(static_cast<std::size_t>(activity)) +=
                std::max(0.0, std::min<double>(to, cell + 1) - std::max<double>(from, cell));
        }
    };
    Cycle running_since = risc.start;
    for (const ActivitySpan& wait : risc.waits) {
        add(Activity::running, running_since, wait.start);
        add(wait.activity, wait.start, wait.end);
        running_since = wait.end;
    }
    add(Activity::running, running_since, risc.end);
    return cells;
}

/// One of the activities in each cell, or -1. What a cell cannot show is owed to the next ones, so that short
/// waits keep their share of the colour and do not vanish behind a longer activity.
std::vector<int> shown_activities(const std::vector<ActivityCycles>& cells) {
    ActivityCycles owed{};
    std::vector<int> shown;
    for (const ActivityCycles& cell : cells) {
        std::optional<std::size_t> best;
        for (std::size_t activity = 0; activity < cell.size(); ++activity) {
            owed[activity] += cell[activity];
            if (cell[activity] > 0 && (!best || owed[activity] > owed[*best])) best = activity;
        }
        if (best) owed[*best] -= 1;
        shown.push_back(best ? static_cast<int>(*best) : -1);
    }
    return shown;
}

Html lane(const RiscResult& risc, CycleSpan span, int y) {
    const std::vector<int> shown = shown_activities(cycles_in_cells(risc, span));
    std::map<int, Html> paths;
    for (auto first = shown.begin(); first != shown.end();) {
        const auto last = std::find_if(first, shown.end(), [&](int activity) { return activity != *first; });
        if (*first >= 0) {
            paths[*first] += html("M{} 0h{}", lane_left + cell_width * (first - shown.begin()),
                                  cell_width * (last - first));
        }
        first = last;
    }
    const TimeSplit split(risc);
    std::string tip = fmt::format("{} ends at cycle {}", name_of(risc), with_commas(risc.end - span.start));
    for (const Activity activity : all_activities) {
        if (split[activity] > 0)
            tip += fmt::format("\n{} {}", percent(split.share(split[activity])), describe_activity(activity));
    }
    Html svg = html("<title>{}</title>", tip);
    for (const auto& [activity, path] : paths) {
        svg += html("<path stroke='{}' d='{}'/>", activity_colour(static_cast<Activity>(activity)), path);
    }
    return html("<g transform='translate(0 {})'>{}</g>\n", y, svg);
}

Html time_axis(CycleSpan span, int bottom) {
    Html svg = html("<text class='end' x='{}' y='10'>cycle</text>", lane_left - 24);
    const auto length = static_cast<double>(span.length());
    for (const auto& [value, label] : linear_scale(0, length).ticks) {
        if (value > length) break;
        svg +=
            html("<path class='grid' d='M{0:.0f} 14V{1}'/><text class='middle' x='{0:.0f}' y='10'>{2}</text>",
                 lane_left + cell_width * lane_cells * value / length, bottom, label);
    }
    return svg;
}

Html activity_legend(const Launch& launch) {
    TimeSplit all;
    for (const RiscResult& risc : launch.riscs) all.add(risc);
    std::vector<LegendEntry> entries;
    for (const Activity activity : all_activities) {
        if (all[activity] > 0) entries.push_back({describe_activity(activity), activity_colour(activity)});
    }
    return legend_html(entries);
}

}  // namespace

Html timeline_figure(const Launch& launch) {
    if (launch.riscs.empty() || launch.cycles() <= 0) return {};
    const int pitch = std::clamp(1120 / static_cast<int>(launch.riscs.size()), 4, 16);
    const int lanes_per_label = (label_height + pitch - 1) / pitch;
    Html labels;
    Html lanes;
    int y = label_height;
    for (const KernelTime& kernel : kernel_times(launch)) {
        labels += html("<text x='{}' y='{}' font-weight='600'>{}</text>", lane_left, y + label_height + 2,
                       describe_kernel(*kernel.first));
        y += 2 * label_height;
        for (int count = 0; const RiscResult& risc : launch.riscs) {
            if (risc.kernel != kernel.first->kernel || risc.processor != kernel.first->processor) continue;
            if (count++ % lanes_per_label == 0) {
                labels += html("<text class='end' x='{}' y='{}'>core {}</text>", lane_left - 6, y + 4,
                               name_of(risc.core));
            }
            lanes += lane(risc, launch.span, y);
            y += pitch;
        }
    }
    return activity_legend(launch) + html(
                                         "<svg class='timeline' viewBox='0 0 {} {}'>{}{}<g class='lanes' "
                                         "stroke-width='{}'>\n{}</g></svg>",
                                         lane_left + cell_width * lane_cells + 40, y,
                                         time_axis(launch.span, y), labels, pitch * 0.8, lanes);
}

}  // namespace stripesim
