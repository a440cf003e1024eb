#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/report/html/markup.hpp"
#include "sim/report/html/scale.hpp"

namespace stripesim {

struct PlotPoint {
    double x = 0;
    double y = 0;
    /// Shown under the pointer.
    std::string tip = {};
};

struct Series {
    enum class Shape { dots, joined_dots, area, dashed };

    /// The legend lists the series that have a name.
    std::string name;
    Shape shape = Shape::dots;
    std::vector<PlotPoint> points = {};
};

struct Plot {
    std::string x_label;
    std::string y_label;
    std::vector<Series> series = {};
    /// By default, linear scales that hold every point.
    std::optional<Scale> x = {};
    std::optional<Scale> y = {};
};

/// Nothing if there are no points.
Html plot_html(const Plot& plot);

}  // namespace stripesim
