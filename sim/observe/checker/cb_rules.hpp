#pragma once

#include <deque>
#include <unordered_map>

#include "sim/observe/checker/races.hpp"

namespace stripesim {

/// Carries order between a circular buffer's producer and consumer, and holds both to its rules.
class CbRules {
public:
    /// A call's operands: the pointer is the RISC's own, before the call.
    struct Call {
        Site site;
        std::uint32_t index = 0;
        std::uint32_t pages = 0;
        std::uint32_t pointer = 0;
    };

    enum Side : std::uint8_t { producer, consumer };

    CbRules(CheckContext& context, Races& races) : context_(context), races_(races) {}

    /// `cb_reserve_back` or `cb_wait_front` starts, and ends.
    void ask(const Call& call);
    void grant(Side side, const Call& call);
    /// `cb_push_back` or `cb_pop_front`.
    void hand_over(Side side, const Call& call);

private:
    struct Handover {
        /// The side's pages so far, these included.
        std::uint64_t total = 0;
        Use use;
        VectorClock clock;
    };

    struct End {
        std::uint64_t total = 0;
        /// Those that the other side may still have to wait for.
        std::deque<Handover> handovers;
        Use last;
        /// Where the next page is, if every RISC on this side kept in step.
        std::uint64_t pointer = 0;
        /// By processor, the latest reserve or wait.
        std::array<Use, processor_count> grants;
    };

    struct State {
        const Region* region = nullptr;
        std::uint64_t capacity = 0;
        std::array<End, 2> ends;
        /// After one mistake its counts and pointers mean nothing, so no more is said about it.
        bool broken = false;
    };

    State* find(const Call& call);
    /// How far the other side's total must have come for this side to take these pages.
    static std::int64_t needed(const State& cb, Side side, std::uint32_t pages);
    static const Handover* supplier(const State& cb, Side side, std::int64_t total);
    void use_pages(const State& cb, Use use, const VectorClock& clock);
    void check_rival(State& cb, Side side, const Call& call, const Use& rival, bool in_step);
    void check_count(State& cb, Side side, const Call& call);
    void check_wrap(State& cb, const Call& call);

    CheckContext& context_;
    Races& races_;
    std::unordered_map<const Region*, State> states_;
};

}  // namespace stripesim
