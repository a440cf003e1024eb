#include <algorithm>

#include "sim/observe/analysis/time_split.hpp"
#include "sim/report/html/charts.hpp"
#include "sim/report/html/lane.hpp"
#include "sim/report/html/run_figures.hpp"
#include "sim/report/html/scale.hpp"
#include "sim/report/html/style.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr int lane_cells = 560;
constexpr int cell_width = 2;
constexpr int lane_left = 80;
constexpr int label_height = 14;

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
            lanes += lane_svg(risc, launch.span, lane_cells, lane_left, y);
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
