#pragma once

#include "sim/sweep/sweep.hpp"

namespace stripesim {

/// A count that explains a case's speed. Which ones a sweep has depends on its chips and their work.
struct CountColumn {
    /// For people, and for programs.
    const char* heading;
    const char* field;
    /// Empty if the case has no such count.
    std::string (*cell)(const Summary&);
};

/// Those for which any case has a figure.
std::vector<CountColumn> count_columns(const Sweep& sweep);

}  // namespace stripesim
