#pragma once

#include <map>

#include "sim/observe/checker/page_rules.hpp"
#include "sim/observe/checker/races.hpp"

namespace stripesim {

/// Carries order between a circular buffer's producer and consumer, and holds both to its counts.
class CbRules {
public:
    CbRules(CheckContext& context, Races& races)
        : context_(context), races_(races), pages_(context, races.report()) {}

    void tested(const CbTest& test);
    void moved(const CbMove& move);
    /// A load, a store or a transfer's end, or the work of an unpacker or packer. It may be in no CB.
    void used(Space space, const Use& use, const VectorClock& clock);
    /// Bytes that a compute kernel may only have passed over. They count as read, and for nothing else.
    void peeked(const LaunchedRisc& risc, const Use& use);
    void finish() { pages_.finish(); }

private:
    CbState* find(const Site& site, std::uint32_t index);
    CbState& state_of(Space space, const Region& region);
    CbState* cb_at(Space space, std::uint64_t address);
    void use_pages(CbState& cb, Use use, const VectorClock& clock);
    void check_rival(CbState& cb, CbSide side, const Site& call, const Use& rival, bool in_step);
    void check_count(CbState& cb, const CbMove& call);
    void check_wrap(CbState& cb, const CbMove& call, std::uint64_t place);

    CheckContext& context_;
    Races& races_;
    PageRules pages_;
    std::unordered_map<const Region*, CbState> states_;
    /// The CB of the last use, which the next is likely to be in too.
    std::pair<Space, CbState*> recent_{0, nullptr};
};

}  // namespace stripesim
