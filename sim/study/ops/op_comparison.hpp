#pragma once

#include "sim/study/ops/timed_run.hpp"

namespace stripesim {

/// A launch of the first run and its counterpart in the second, by their indices. One may be missing.
struct OpPair {
    std::optional<std::size_t> before;
    std::optional<std::size_t> after;
};

/// Two runs, op by op.
struct OpComparison {
    /// `limit` is the share by which a time may grow.
    OpComparison(TimedRun first, TimedRun second, std::optional<double> growth_limit);

    /// Nothing for an op that only one run has.
    std::optional<double> growth(const OpPair& pair) const;
    bool is_over_limit(const OpPair& pair) const;
    /// A sentence for each way in which the second run fails the limit, if there is one.
    std::vector<std::string> failures() const;

    TimedRun before;
    TimedRun after;
    std::optional<double> limit;
    /// In the order of both runs.
    std::vector<OpPair> pairs;
};

std::optional<double> time_growth(double before_ns, double after_ns);

/// 0.05 for `5%`. Throws `InputError`.
double parse_growth_limit(const std::string& text);

}  // namespace stripesim
