#pragma once

#include "sim/observe/analysis/best_rate.hpp"
#include "sim/study/tune/search_space.hpp"

namespace stripesim {

/// What no layout in a search space can pass. Unlike a launch's best rate, it leaves data in the banks that
/// must hold it.
Bound physical_bound(const SearchSpace& space);

}  // namespace stripesim
