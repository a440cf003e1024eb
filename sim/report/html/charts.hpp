#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/report/html/markup.hpp"

namespace stripesim {

struct Bar {
    std::string label;
    double value = 0;
    /// Printed after the bar.
    std::string caption;
    std::string colour;
    /// Marked with a line.
    std::optional<double> ceiling = {};
};

/// Horizontal bars on one scale, which ends at `most` or else at the longest bar or ceiling.
Html bar_chart(const std::vector<Bar>& bars, double most = 0);

/// A strip of small columns, each as high and as dark as its load in percent.
Html load_strip(const std::vector<int>& percents);

struct LegendEntry {
    std::string name;
    std::string colour;
};

Html legend_html(const std::vector<LegendEntry>& entries);
/// The scale of `load_colour`, and then `more`.
Html load_legend(std::vector<LegendEntry> more = {});

}  // namespace stripesim
