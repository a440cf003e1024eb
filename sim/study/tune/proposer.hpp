#pragma once

#include "sim/study/tune/load_estimate.hpp"
#include "sim/study/tune/moves.hpp"

namespace stripesim {

/// Finds layouts that are worth simulating, by screening many thousands with the load estimate. The estimate
/// knows nothing of queues, so it offers many different good layouts and not one best.
class Proposer {
public:
    Proposer(const SearchSpace& space, std::uint64_t seed);

    bool has_choices() const { return moves_.choices() > 0; }
    double estimated_cost(const Layout& layout) { return estimates_[1].reset(layout); }
    /// Anneals from `start`, which it may leave far behind.
    Layout explore(Layout start);
    /// A few changes that the estimate has little against.
    Layout vary(Layout start);
    /// A few changes at random, for when the estimate has nothing new to offer.
    Layout shake(Layout start);

private:
    LoadEstimate& any_estimate(const Layout& layout);
    /// Makes the move, and leaves in it the move that undoes it.
    static void apply(Move& move, Layout& layout, LoadEstimate& estimate);

    std::mt19937_64 random_;
    Moves moves_;
    std::array<LoadEstimate, 3> estimates_;
};

}  // namespace stripesim
