#include "sim/report/html/lane.hpp"

#include <algorithm>

#include "sim/observe/analysis/time_split.hpp"
#include "sim/report/phrases.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

using ActivityCycles = std::array<double, all_activities.size()>;

/// A RISC keeps only so many of its waits. Returns the cycles in each activity that follow the last of them.
ActivityCycles after_last_wait(const RiscResult& risc) {
    const TimeSplit split(risc);
    ActivityCycles left{};
    auto& running = left.at(static_cast<std::size_t>(Activity::running));
    running = static_cast<double>(risc.end - (risc.waits.empty() ? risc.start : risc.waits.back().end));
    for (const Activity activity : all_activities) {
        if (activity == Activity::running) continue;
        auto cycles = static_cast<double>(split[activity]);
        for (const ActivitySpan& wait : risc.waits)
            cycles -= wait.activity == activity ? static_cast<double>(wait.end - wait.start) : 0;
        running -= left.at(static_cast<std::size_t>(activity)) =
            std::clamp(cycles, 0.0, std::max(running, 0.0));
    }
    return left;
}

std::vector<ActivityCycles> cycles_in_cells(const RiscResult& risc, CycleSpan span, int count) {
    std::vector<ActivityCycles> cells(static_cast<std::size_t>(count));
    const double cells_per_cycle = count / static_cast<double>(span.length());
    const auto add = [&](Activity activity, Cycle start, Cycle end, double share) {
        const double from = static_cast<double>(std::max<Cycle>(start - span.start, 0)) * cells_per_cycle;
        const double to = static_cast<double>(end - span.start) * cells_per_cycle;
        for (int cell = static_cast<int>(from); cell < count && cell < to; ++cell) {
            cells[static_cast<std::size_t>(cell)].at(static_cast<std::size_t>(activity)) +=
                share * std::max(0.0, std::min<double>(to, cell + 1) - std::max<double>(from, cell));
        }
    };
    Cycle since = risc.start;
    for (const ActivitySpan& wait : risc.waits) {
        add(Activity::running, since, wait.start, 1);
        add(wait.activity, wait.start, wait.end, 1);
        since = wait.end;
    }
    if (since >= risc.end) return cells;
    const ActivityCycles left = after_last_wait(risc);
    for (const Activity activity : all_activities) {
        add(activity, since, risc.end,
            left.at(static_cast<std::size_t>(activity)) / static_cast<double>(risc.end - since));
    }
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

}  // namespace

const char* activity_colour(Activity activity) {
    // Waits on another RISC are pale, since they are not the cause.
    constexpr std::array colours{"#009e73", "#d5dae1", "#0072b2", "#7b52ab",
                                 "#56b4e9", "#f3dfa2", "#d55e00", "#cc79a7"};
    return colours.at(static_cast<std::size_t>(activity));
}

Html lane_svg(const RiscResult& risc, CycleSpan span, int cells, int x, int y) {
    const std::vector<int> shown = shown_activities(cycles_in_cells(risc, span, cells));
    std::map<int, Html> paths;
    for (auto first = shown.begin(); first != shown.end();) {
        const auto last = std::find_if(first, shown.end(), [&](int activity) { return activity != *first; });
        if (*first >= 0) paths[*first] += html("M{} 0h{}", 2 * (first - shown.begin()), 2 * (last - first));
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
    return html("<g transform='translate({} {})'>{}</g>\n", x, y, svg);
}

}  // namespace stripesim
