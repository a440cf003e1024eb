#pragma once

#include <unordered_set>

#include "sim/observe/checker/context.hpp"

namespace stripesim {

/// Names and explains pairs of uses that nothing orders.
class RaceReport {
public:
    explicit RaceReport(CheckContext& context) : context_(context) {}

    /// `clock` is what was known at `next`, which was heard of after `old`.
    void race(Space space, const Use& old, const Use& next, const VectorClock& clock);
    /// `use` can come before the transfer is over. A `hand_over` that let it do so takes the blame.
    void too_early(Space space, const Use& transfer, const Use& use, const Site& hand_over = {});
    /// The RISC returns at `exit`, and nothing has waited for this transfer.
    void in_flight(const Use& transfer, const Site& exit);

    /// A mistake in a transfer shows at each later use of the data. Only the first is reported.
    bool is_first_blame(const Use& transfer) { return blamed_.insert(transfer.site.key()).second; }
    bool is_blamed(const Use& transfer) const { return blamed_.contains(transfer.site.key()); }

private:
    std::string wrong_barrier(const Use& transfer) const;

    CheckContext& context_;
    std::unordered_set<std::uint64_t> blamed_;
};

}  // namespace stripesim
