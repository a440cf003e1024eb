#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "models/clock/cycle.hpp"

namespace stripesim {

/// How some amounts are spread over a launch, in a few intervals from cycle 0. They widen as it goes on.
template <std::size_t Amounts>
class TimeSeries {
public:
    /// Spreads `amount` evenly from `start` up to `end`, which is later.
    void add(std::size_t which, Cycle start, Cycle end, double amount) {
        while (end > most_intervals * width_) widen();
        intervals_.resize(std::max(intervals_.size(), index_of(end - 1) + 1));
        const double each_cycle = amount / static_cast<double>(end - start);
        for (std::size_t k = index_of(start); k <= index_of(end - 1); ++k)
            intervals_[k][which] += static_cast<float>(each_cycle * overlap(k, start, end));
    }

    std::array<double, Amounts> between(Cycle start, Cycle end) const {
        std::array<double, Amounts> sums{};
        for (std::size_t k = index_of(start); k < intervals_.size() && static_cast<Cycle>(k) * width_ < end;
             ++k) {
            const double share = overlap(k, start, end) / static_cast<double>(width_);
            for (std::size_t which = 0; which < Amounts; ++which) sums[which] += share * intervals_[k][which];
        }
        return sums;
    }

private:
    static constexpr Cycle most_intervals = 64;

    std::size_t index_of(Cycle cycle) const {
        return static_cast<std::size_t>(std::max<Cycle>(cycle, 0) / width_);
    }

    double overlap(std::size_t interval, Cycle start, Cycle end) const {
        const Cycle first = static_cast<Cycle>(interval) * width_;
        return static_cast<double>(std::min(end, first + width_) - std::max(start, first));
    }

    void widen() {
        std::vector<std::array<float, Amounts>> merged((intervals_.size() + 1) / 2);
        for (std::size_t k = 0; k < intervals_.size(); ++k) {
            for (std::size_t which = 0; which < Amounts; ++which)
                merged[k / 2][which] += intervals_[k][which];
        }
        intervals_ = std::move(merged);
        width_ *= 2;
    }

    Cycle width_ = 256;
    std::vector<std::array<float, Amounts>> intervals_;
};

}  // namespace stripesim
