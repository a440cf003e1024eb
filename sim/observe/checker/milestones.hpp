#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/observe/checker/vector_clock.hpp"

namespace stripesim {

/// When one RISC learnt that one stream of transfers had got how far, such as by its read barriers.
class Milestones {
public:
    /// In `epoch` it learnt of those with ids below `end`.
    void add(std::uint64_t end, Epoch epoch) {
        if (!entries_.empty() && entries_.back().end >= end) return;
        if (entries_.size() == 2 * kept) {
            forgotten_ = entries_[kept - 1].end;
            entries_.erase(entries_.begin(), entries_.begin() + kept);
        }
        entries_.push_back({end, epoch});
    }

    /// Whether it had learnt of this transfer by `epoch`. What is too old to tell gets the benefit of the
    /// doubt.
    bool cover(std::uint64_t id, Epoch epoch) const {
        if (entries_.empty() || entries_.back().end <= id) return false;
        if (entries_.back().epoch <= epoch || id < forgotten_) return true;
        return std::ranges::upper_bound(entries_, id, {}, &Entry::end)->epoch <= epoch;
    }

private:
    static constexpr std::size_t kept = 64;

    struct Entry {
        std::uint64_t end = 0;
        Epoch epoch = 0;
    };

    std::vector<Entry> entries_;
    std::uint64_t forgotten_ = 0;
};

}  // namespace stripesim
