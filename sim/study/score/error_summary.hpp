#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/study/score/measurement.hpp"

namespace stripesim {

/// Of absolute relative errors.
struct Errors {
    std::size_t count = 0;
    double mean = 0;
    double median = 0;
    double nine_in_ten = 0;
    double worst = 0;
};

struct ErrorSummary {
    /// Empty where both chips count together.
    std::string chip;
    std::string name;
    Errors all;
    Errors held_out;
    /// The median error with its sign: above 0, the model is slower than the card.
    double bias = 0;
};

/// Interpolates between the two nearest values. There must be at least one.
double quantile(std::vector<double> values, double share);

/// Of the pairs of configurations of one op, on the same shapes, that a card tells apart by over 10%: how
/// many the model puts in the same order.
struct Winners {
    int pairs = 0;
    int right = 0;
};
Winners op_winners(const std::vector<Measurement>& measurements);

/// Both leave out what has no prediction.
std::vector<ErrorSummary> errors_by_set(const std::vector<Measurement>& measurements);
std::vector<ErrorSummary> errors_by_family(const std::vector<Measurement>& measurements);

}  // namespace stripesim
