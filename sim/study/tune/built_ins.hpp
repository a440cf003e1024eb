#pragma once

#include "sim/study/tune/tune.hpp"

namespace stripesim {

struct Candidate {
    Trial trial;
    Layout layout;
};

/// `base` with these settings, which give that layout. Its last change says what they are.
Candidate placed(const Trial& base, std::string name, Settings placement, Layout layout,
                 const SearchSpace& space);

/// Every port policy and, where banks are free, with every bank policy: for all the kernels, and for those on
/// each NoC alone. They go on top of `base`, whose params the space's scenario has already.
std::vector<Candidate> built_in_candidates(const Scenario& scenario, const Trial& base,
                                           const SearchSpace& space);

/// Each core that reads DRAM next to its bank, with tt-metal's ports. Nothing if no such core can move.
std::optional<Candidate> readers_next_to_banks(const Trial& base, const SearchSpace& space);

}  // namespace stripesim
