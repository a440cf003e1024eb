#include "models/coprocessor/front_end/front_end.hpp"

#include <algorithm>

namespace stripesim::coprocessor {

/// A stage that is free at `cycle` hands a word on, and is free again a step later.
void FrontEnd::hand_on(Queued queued, Cycle& cycle, TimedFifo& to) const {
    cycle = std::max({cycle, queued.cycle, to.room_at()}) + step_;
    queued.cycle = cycle;
    to.push(queued);
}

/// The same for a word that the stage keeps to itself.
void FrontEnd::absorb(TimedFifo& from, Cycle& cycle) const {
    cycle = std::max(cycle, from.front().cycle) + step_;
    from.pop(cycle);
}

FrontEnd::FrontEnd(const CoprocessorSpec& spec, std::uint32_t thread)
    : step_(spec.hastened[thread] ? 0 : 1),
      pushed_(spec.push_fifos[thread]),
      to_replay_(spec.replay_fifo),
      to_gate_(spec.gate_fifo) {}

Cycle FrontEnd::push(Queued queued) {
    TimedFifo& fifo = queued.from_brisc ? to_replay_ : pushed_;
    if (fifo.full()) return never;
    const Cycle accepted = std::max(queued.cycle, fifo.room_at());
    queued.cycle = accepted + 1;
    fifo.push(queued);
    if (!queued.from_brisc && Instruction{queued.word}.opcode() == Opcode::mop) ++open_macro_ops_;
    flow();
    return accepted;
}

void FrontEnd::pop(Cycle cycle) {
    to_gate_.pop(cycle);
    flow();
}

void FrontEnd::flow() {
    while (step_replay_expander() || step_mop_expander()) {
    }
}

bool FrontEnd::step_mop_expander() {
    if (to_replay_.full()) return false;
    if (emitted_ < expansion_.size()) {
        emit_expansion();
        return true;
    }
    if (pushed_.empty()) return false;
    const Instruction next{pushed_.front().word};
    if (next.opcode() == Opcode::mop) {
        macro_op_ = pushed_.front();
        pushed_.pop(std::max(mop_cycle_, macro_op_.cycle) + 1);
        expand_macro_op(next, mop_config, high_mask_, expansion_);
        emitted_ = 0;
        if (expansion_.empty()) --open_macro_ops_;
        return true;
    }
    // The expander rests for a cycle between a MOP and anything else.
    mop_cycle_ = std::max(mop_cycle_, macro_ops_done_ + 1);
    if (next.opcode() == Opcode::mop_cfg) {
        high_mask_ = next.field(0, 16);
        absorb(pushed_, mop_cycle_);
    } else {
        hand_on(pushed_.front(), mop_cycle_, to_replay_);
        pushed_.pop(mop_cycle_);
    }
    return true;
}

void FrontEnd::emit_expansion() {
    macro_op_.word = expansion_[emitted_++];
    hand_on(macro_op_, mop_cycle_, to_replay_);
    if (emitted_ < expansion_.size()) return;
    --open_macro_ops_;
    macro_ops_done_ = mop_cycle_;
}

bool FrontEnd::step_replay_expander() {
    if (to_gate_.full()) return false;
    if (replay_left_ > 0 && replay_mode_ == ReplayMode::play) {
        --replay_left_;
        replay_.word = recorded_[replay_index_++ % recorded_.size()];
        hand_on(replay_, replay_cycle_, to_gate_);
        return true;
    }
    if (to_replay_.empty()) return false;
    const Queued next = to_replay_.front();
    if (replay_left_ > 0) {
        --replay_left_;
        recorded_[replay_index_++ % recorded_.size()] = next.word;
        if (replay_mode_ == ReplayMode::record) {
            absorb(to_replay_, replay_cycle_);
            return true;
        }
    } else if (Instruction{next.word}.opcode() == Opcode::replay) {
        start_replay(next);
        return true;
    }
    hand_on(next, replay_cycle_, to_gate_);
    to_replay_.pop(replay_cycle_);
    return true;
}

void FrontEnd::start_replay(const Queued& replay) {
    const Instruction instruction{replay.word};
    replay_ = replay;
    replay_index_ = instruction.field(14, 5);
    replay_left_ = instruction.field(4, 6) == 0 ? 64 : instruction.field(4, 6);
    if (instruction.flag(0)) {
        replay_mode_ = instruction.flag(1) ? ReplayMode::record_and_run : ReplayMode::record;
        absorb(to_replay_, replay_cycle_);
    } else {
        replay_mode_ = ReplayMode::play;
        to_replay_.pop(std::max(replay_cycle_, replay.cycle) + 1);
    }
}

}  // namespace stripesim::coprocessor
