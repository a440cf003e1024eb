#include "sim/report/html/charts.hpp"

#include <algorithm>

#include "sim/report/html/style.hpp"
#include "sim/support/figures.hpp"

namespace stripesim {

Html bar_chart(const std::vector<Bar>& bars, double most) {
    if (bars.empty()) return {};
    for (const Bar& bar : bars) most = std::max({most, bar.value, bar.ceiling.value_or(0)});
    const double to_percent = most > 0 ? 100 / most : 0;
    Html rows;
    for (const Bar& bar : bars) {
        const Html ceiling =
            bar.ceiling ? html("<u style='left:{:.1f}%'></u>", *bar.ceiling * to_percent) : Html{};
        rows += html(
            "<span>{}</span><div class='track'><i style='width:{:.1f}%;background:{}'></i>{}</div>"
            "<span class='number'>{}</span>\n",
            bar.label, bar.value * to_percent, bar.colour, ceiling, bar.caption);
    }
    return html("<div class='bars'>{}</div>", rows);
}

Html load_strip(const std::vector<int>& percents) {
    Html columns;
    for (const int load : percents) {
        columns +=
            html("<i style='height:{0}%;background:{1}' title='{0}%'></i>", load, load_colour(load / 100.0));
    }
    return columns.empty() ? columns : html("<div class='columns'>{}</div>", columns);
}

Html legend_html(const std::vector<LegendEntry>& entries) {
    Html all;
    for (const auto& [name, colour] : entries)
        all += html("<span><i style='background:{}'></i>{}</span>", colour, name);
    return html("<div class='legend'>{}</div>", all);
}

Html load_legend(std::vector<LegendEntry> more) {
    std::vector<LegendEntry> entries;
    for (const double load : {0.05, 0.25, 0.5, 0.75, 1.0})
        entries.push_back({percent(load), load_colour(load)});
    entries.back().name += " busy";
    entries.insert(entries.end(), more.begin(), more.end());
    return legend_html(entries);
}

}  // namespace stripesim
