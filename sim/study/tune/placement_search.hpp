#pragma once

#include <set>

#include "sim/study/tune/built_ins.hpp"
#include "sim/study/tune/proposer.hpp"
#include "sim/study/tune/trials.hpp"

namespace stripesim {

/// Searches the layouts of one space, within the present stage of the budget.
class PlacementSearch {
public:
    /// `scenario` is the space's. All three must outlive the search.
    PlacementSearch(const Scenario& scenario, const SearchSpace& space, std::uint64_t seed, Trials& trials);

    /// The distinct built-in placements that the space has, on top of `base`. The likeliest come first, in
    /// case the budget ends among them.
    std::vector<Candidate> built_ins(const Trial& base);
    /// Takes a measured trial as the best so far, if the space has its layout.
    void start_from(const Trial& base);
    void confirm(const std::vector<Candidate>& candidates);
    /// Starts from `base` and a batch of built-in placements, and goes on with its own. If the budget pays
    /// for every layout it simulates them all, and returns true.
    bool run(const Trial& base);

    std::optional<Trial> best() const { return best_ ? std::optional(best_->trial) : std::nullopt; }

private:
    Layout layout_of_trial(const Trial& trial) const;
    bool is_in_space(const Layout& layout) const;
    bool is_new(const Layout& layout);
    std::vector<Candidate> propose(const Candidate& best, bool at_random);

    const Scenario& scenario_;
    const SearchSpace& space_;
    Trials& trials_;
    Proposer proposer_;
    std::optional<Candidate> best_;
    std::set<std::string> seen_;
};

}  // namespace stripesim
