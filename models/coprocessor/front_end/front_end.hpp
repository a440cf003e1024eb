#pragma once

#include <array>
#include <vector>

#include "models/coprocessor/coprocessor_spec.hpp"
#include "models/coprocessor/front_end/macro_op.hpp"
#include "models/coprocessor/front_end/timed_fifo.hpp"

namespace stripesim {
class Archive;
}

namespace stripesim::coprocessor {

/// One thread's way from its RISC to its wait gate: a FIFO, the MOP expander, a FIFO, the replay expander and
/// a FIFO. Each stage passes a word a cycle. They depend only on what is pushed and popped, so they are
/// worked out as far as they can go, ahead of the clock.
class FrontEnd {
public:
    FrontEnd(const CoprocessorSpec& spec, std::uint32_t thread);

    /// Returns when the word went in, or `never` if it must be offered again after a `pop`. BRISC's words go
    /// in after the MOP expander.
    Cycle push(Queued queued);
    bool has_room() const { return !pushed_.full(); }

    /// The word at the wait gate, if any.
    const Queued* waiting() const { return to_gate_.empty() ? nullptr : &to_gate_.front(); }
    void pop(Cycle cycle);

    /// When the MOP expander finishes the MOPs that it has been given; `never` if that is not known yet.
    Cycle macro_ops_done() const { return open_macro_ops_ == 0 ? macro_ops_done_ : never; }

    bool is_empty() const {
        return pushed_.empty() && to_replay_.empty() && to_gate_.empty() && open_macro_ops_ == 0 &&
               replay_left_ == 0;
    }
    void carry(Archive& archive);

    MopConfig mop_config{};

private:
    void flow();
    bool step_mop_expander();
    bool step_replay_expander();
    void emit_expansion();
    void start_replay(const Queued& replay);
    void hand_on(Queued queued, Cycle& cycle, TimedFifo& to) const;
    void absorb(TimedFifo& from, Cycle& cycle) const;

    Cycle step_;
    TimedFifo pushed_;
    TimedFifo to_replay_;
    TimedFifo to_gate_;

    Cycle mop_cycle_ = 0;
    std::uint32_t high_mask_ = 0;
    Queued macro_op_;
    std::vector<std::uint32_t> expansion_;
    std::size_t emitted_ = 0;
    int open_macro_ops_ = 0;
    Cycle macro_ops_done_ = 0;

    enum class ReplayMode : std::uint8_t { play, record, record_and_run };

    Cycle replay_cycle_ = 0;
    std::array<std::uint32_t, 32> recorded_{};
    Queued replay_;
    ReplayMode replay_mode_ = ReplayMode::play;
    std::uint32_t replay_index_ = 0;
    std::uint32_t replay_left_ = 0;
};

}  // namespace stripesim::coprocessor
