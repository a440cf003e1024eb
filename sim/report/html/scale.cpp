#include "sim/report/html/scale.hpp"

#include <algorithm>
#include <cmath>

#include "sim/support/figures.hpp"

namespace stripesim {
namespace {

constexpr double most_intervals = 7;
constexpr std::size_t most_category_labels = 12;
constexpr std::size_t letters_along_axis = 84;

double round_step(double least_step) {
    const double power = std::pow(10, std::floor(std::log10(least_step)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (multiple * power >= least_step) return multiple * power;
    }
    return 10 * power;
}

}  // namespace

double Scale::place(double value) const {
    return logarithmic ? std::log(value / low) / std::log(high / low) : (value - low) / (high - low);
}

Scale linear_scale(double least, double most) {
    least = std::min(least, 0.0);
    most = std::max(most, least < 0 ? 0.0 : 1.0);
    const double step = round_step((most - least) / most_intervals);
    const auto first = static_cast<int>(std::floor(least / step));
    const auto last = static_cast<int>(std::ceil(most / step));
    Scale scale{first * step, last * step};
    for (int i = first; i <= last; ++i) scale.ticks.push_back({i * step, figure(i * step)});
    return scale;
}

Scale logarithmic_scale(double least, double most) {
    const auto first = static_cast<int>(std::floor(std::log10(least)));
    const int last = std::max(first + 1, static_cast<int>(std::ceil(std::log10(most))));
    Scale scale{std::pow(10, first), std::pow(10, last), true};
    for (int i = first; i <= last; ++i) scale.ticks.push_back({std::pow(10, i), figure(std::pow(10, i))});
    return scale;
}

Scale category_scale(const std::vector<std::string>& labels) {
    Scale scale{-0.5, static_cast<double>(labels.size()) - 0.5};
    const std::size_t stride = 1 + labels.size() / (most_category_labels + 1);
    const std::size_t room = letters_along_axis * stride / std::max<std::size_t>(labels.size(), 1);
    for (std::size_t i = 0; i < labels.size(); i += stride) {
        scale.ticks.push_back({static_cast<double>(i),
                               labels[i].size() > room ? labels[i].substr(0, room - 1) + "…" : labels[i]});
    }
    return scale;
}

}  // namespace stripesim
