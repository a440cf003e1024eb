#pragma once

#include <string>
#include <vector>

namespace stripesim {

/// An axis of a chart: the values that it spans, and where it is marked.
struct Scale {
    struct Tick {
        double value = 0;
        std::string label;
    };

    double low = 0;
    double high = 1;
    bool logarithmic = false;
    std::vector<Tick> ticks = {};

    /// From 0 at `low` to 1 at `high`.
    double place(double value) const;
};

/// Takes in zero and both values, and ends on round numbers.
Scale linear_scale(double least, double most);
/// Whole powers of ten. Both values must be above zero.
Scale logarithmic_scale(double least, double most);
/// The labels stand at 0, 1, 2 and so on.
Scale category_scale(const std::vector<std::string>& labels);

}  // namespace stripesim
