#pragma once

#include "sim/study/tune/tune.hpp"

namespace stripesim {

struct Candidate {
    Trial trial;
    Layout layout;
};

/// Every port policy and, where banks are free, with every bank policy: for all the kernels, and for those on
/// each NoC alone. `scenario` is that of the space, and has `params` set.
std::vector<Candidate> built_in_candidates(const Scenario& scenario, const Settings& params,
                                           const SearchSpace& space);

}  // namespace stripesim
