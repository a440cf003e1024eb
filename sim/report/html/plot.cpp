#include "sim/report/html/plot.hpp"

#include <algorithm>

#include "sim/report/html/charts.hpp"
#include "sim/report/html/style.hpp"

namespace stripesim {
namespace {

Scale fitting_scale(const Plot& plot, double PlotPoint::*coordinate) {
    double least = 0;
    double most = 0;
    for (const Series& series : plot.series) {
        for (const PlotPoint& point : series.points) {
            least = std::min(least, point.*coordinate);
            most = std::max(most, point.*coordinate);
        }
    }
    return linear_scale(least, most);
}

class PlotFrame {
public:
    static constexpr double width = 610;
    static constexpr double height = 300;

    explicit PlotFrame(const Plot& plot)
        : x_(plot.x.value_or(fitting_scale(plot, &PlotPoint::x))),
          y_(plot.y.value_or(fitting_scale(plot, &PlotPoint::y))) {}

    Html axes(const Plot& plot) const {
        Html svg = html("<text class='middle' x='{}' y='{}'>{}</text>", (left + right) / 2, height - 4,
                        plot.x_label);
        svg += html("<text class='middle' transform='translate(11 {}) rotate(-90)'>{}</text>",
                    (top + bottom) / 2, plot.y_label);
        for (const auto& [value, label] : x_.ticks) {
            svg += html(
                "<path class='grid' d='M{0:.1f} {1}V{2}'/><text class='middle' x='{0:.1f}' "
                "y='{3}'>{4}</text>",
                across(value), top, bottom, bottom + 15, label);
        }
        for (const auto& [value, label] : y_.ticks) {
            svg += html(
                "<path class='grid' d='M{1} {0:.1f}H{2}'/><text class='end' x='{3}' y='{0:.1f}' "
                "dy='4'>{4}</text>",
                down(value), left, right, left - 6, label);
        }
        return svg;
    }

    Html draw(const Series& series, const char* colour) const {
        if (series.points.empty()) return {};
        Html corners;
        Html dots;
        for (const auto& [x, y, tip] : series.points) {
            corners += html("{:.1f},{:.1f} ", across(x), down(y));
            dots += html("<circle cx='{:.1f}' cy='{:.1f}' r='3.5'><title>{}</title></circle>", across(x),
                         down(y), tip);
        }
        dots = html("<g fill='{}' fill-opacity='.75'>{}</g>\n", colour, dots);
        switch (series.shape) {
            case Series::Shape::dots: return dots;
            case Series::Shape::dashed: return html("<polyline class='guide' points='{}'/>\n", corners);
            case Series::Shape::joined_dots:
                return html("<polyline fill='none' stroke='{}' stroke-width='2' points='{}'/>{}", colour,
                            corners, dots);
            case Series::Shape::area: break;
        }
        return html(
            "<polygon fill='{0}' fill-opacity='.25' stroke='{0}' points='{1:.1f},{2} {3}{4:.1f},{2}'/>\n",
            colour, across(series.points.front().x), bottom, corners, across(series.points.back().x));
    }

private:
    static constexpr double left = 76;
    static constexpr double right = width - 28;
    static constexpr double top = 10;
    static constexpr double bottom = height - 36;

    double across(double x) const { return left + (right - left) * x_.place(x); }
    double down(double y) const { return bottom - (bottom - top) * y_.place(y); }

    Scale x_;
    Scale y_;
};

}  // namespace

Html plot_html(const Plot& plot) {
    const PlotFrame frame(plot);
    Html drawn;
    std::vector<LegendEntry> legend;
    for (std::size_t i = 0; i < plot.series.size(); ++i) {
        const Series& series = plot.series[i];
        drawn += frame.draw(series, series_colour(i));
        if (!series.name.empty() && !series.points.empty()) legend.push_back({series.name, series_colour(i)});
    }
    if (drawn.empty()) return {};
    return html("<svg class='plot' role='img' aria-label='{} against {}' viewBox='0 0 {} {}'>{}\n{}</svg>{}",
                plot.y_label, plot.x_label, PlotFrame::width, PlotFrame::height, frame.axes(plot), drawn,
                legend_html(legend));
}

}  // namespace stripesim
