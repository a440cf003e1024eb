#pragma once

#include <unordered_map>
#include <vector>

#include "sim/observe/checker/race_report.hpp"

namespace stripesim {

/// Two transfers that fill the same bytes in no certain order are a warning, and an error once those are
/// read.
class Overlaps {
public:
    Overlaps(CheckContext& context, const RaceReport& report) : context_(context), report_(report) {}

    void add(Space space, const Use& old, const Use& next);
    bool any() const { return !contested_.empty(); }
    void used(Space space, const Use& use);

private:
    struct Contest {
        Use old;
        Use next;
    };

    bool carry_the_same(const Use& old, const Use& next) const;
    std::string describe(Space space, const Use& old, const Use& next) const;

    CheckContext& context_;
    const RaceReport& report_;
    /// The latest few.
    std::unordered_map<Space, std::vector<Contest>> contested_;
};

}  // namespace stripesim
