#pragma once

#include <optional>

#include "models/coprocessor/backend.hpp"

namespace stripesim::coprocessor {

/// Keeps a thread's latest STALLWAIT or SEMWAIT, which holds back some kinds of instruction until its
/// conditions have once been met.
class WaitGate {
public:
    /// `wait` passed the gate at `cycle`.
    void latch(Instruction wait, Cycle cycle, const Backend& backend, Cycle mover_done);
    /// To be called when a semaphore or a bank of Src may have changed, with the cycle of that.
    void review(const Backend& backend, Cycle cycle);

    /// From when an instruction may pass; `never` if that is not known yet.
    Cycle opens_for(Instruction instruction, Unit unit) const;

    /// What is still to be met.
    const std::optional<Instruction>& semaphore_wait() const { return semaphore_wait_; }
    const std::optional<SrcNeeds>& bank_wait() const { return bank_wait_; }

    void carry(Archive& archive);

private:
    void latch_conditions(std::uint32_t conditions, std::uint32_t thread, const Backend& backend,
                          Cycle mover_done);

    std::uint32_t blocked_ = 0;
    bool blocks_semaphore_waits_ = false;
    Cycle met_ = 0;
    std::optional<Instruction> semaphore_wait_;
    std::optional<SrcNeeds> bank_wait_;
};

}  // namespace stripesim::coprocessor
