#pragma once

#include <map>

#include "sim/observe/checker/cb_state.hpp"
#include "sim/observe/checker/race_report.hpp"

namespace stripesim {

/// Who may use a circular buffer's pages, and when. Only the end of the launch shows whether a CB is a queue
/// or scratch, and on which side a RISC is, so nothing is reported before then.
class PageRules {
public:
    PageRules(CheckContext& context, RaceReport& report) : context_(context), report_(report) {}

    void used(CbState& cb, Space space, const Use& use, const VectorClock& clock);
    /// Before the counts change.
    void popping(CbState& cb, const CbMove& pop);
    void finish();

private:
    enum class Breach : std::uint8_t {
        none,
        not_reserved,
        beyond_reservation,
        after_push,
        not_waited_for,
        after_pop,
        unread,
        fetched_unread
    };

    struct Suspect {
        CbState* cb = nullptr;
        Use use;
        Breach breach = Breach::none;
        std::uint64_t place = 0;
        /// It is a mistake only if the RISC turns out to be a producer or a consumer of the CB.
        bool needs_part = false;
        Site other;
    };

    Suspect judge_own(CbState& cb, const Use& use, const VectorClock& clock, std::uint64_t page) const;
    Suspect judge_outsider(CbState& cb, const Use& use, const VectorClock& clock, std::uint64_t page) const;
    bool knows(const CbState::Handover* handover, const VectorClock& clock) const;
    static bool stands(const Suspect& suspect);
    static Explanation explain(const Suspect& suspect);

    CheckContext& context_;
    RaceReport& report_;
    /// The first of each instruction and CB.
    std::map<std::pair<std::uint64_t, int>, Suspect> suspects_;
};

}  // namespace stripesim
