#include "models/riscv/loop_probe.hpp"

#include <bit>

namespace stripesim {
namespace {

constexpr std::uint32_t probe_steps = 16384;
constexpr std::uint32_t local_ram_window = 0x10000;

std::uint64_t digest_of(std::uint32_t address, std::uint32_t value) {
    const std::uint64_t mixed = (std::uint64_t{address} << 32 | value) * 0x9E3779B97F4A7C15;
    return (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93;
}

}  // namespace

LoopProbe::Step LoopProbe::next_step(const Hart& hart) {
    const Instruction& instruction = hart.instruction();
    return {hart.pc(), instruction, hart.registers()[instruction.rs1], hart.registers()[instruction.rs2]};
}

void LoopProbe::observe(const Step& step, const Hart& hart) {
    const std::uint32_t address = step.a + step.instruction.immediate;
    if (is_load(step.instruction.op) && address - local_ram_address >= local_ram_window &&
        hart.code().feeds_branch(step.pc)) {
        polled_ = Access{.pc = step.pc, .address = address & ~3U};
    }
    if (step.instruction.op == Op::csr) reads_clock_ = true;
    follow_values(step);
    // The first half is for the core to settle into its loop, and for what varies to show.
    if (++steps_ == probe_steps / 2) may_leave_ = false;
    if (state_recurs(hart)) {
        verdict_ = Verdict::spinning;
    } else if (steps_ == probe_steps) {
        verdict_ = may_leave_ ? Verdict::working : Verdict::spinning;
    }
}

void LoopProbe::follow_values(const Step& step) {
    const Instruction& instruction = step.instruction;
    const auto [previous, is_new] = previous_.try_emplace(step.pc, step);
    const bool a_varies = varies_[instruction.rs1] || previous->second.a != step.a;
    bool varies = a_varies || varies_[instruction.rs2] || previous->second.b != step.b;
    previous->second = step;

    const std::uint32_t address = step.a + instruction.immediate;
    if (is_store(instruction.op)) {
        remember_store(address, {step.b, varies});
    } else if (const auto stored = stored_.find(address);
               is_load(instruction.op) && stored != stored_.end()) {
        varies |= stored->second.varies;
    }
    varies_[instruction.rd] = varies;
    const bool steers = is_branch(instruction.op) || instruction.op == Op::jalr;
    // A store that walks through memory ends at a flag or at a fault.
    may_leave_ |= is_new || (steers && varies) || (is_store(instruction.op) && a_varies);
    if (instruction.op == Op::atomic) remember_store(address, {steps_, true});
}

void LoopProbe::remember_store(std::uint32_t address, Stored stored) {
    const auto [known, is_new] = stored_.try_emplace(address, stored);
    if (!is_new) memory_digest_ ^= digest_of(address, known->second.value);
    memory_digest_ ^= digest_of(address, stored.value);
    known->second = stored;
}

/// Brent's cycle detection: the checkpoint moves at each power of two.
bool LoopProbe::state_recurs(const Hart& hart) {
    const bool moves = std::has_single_bit(steps_);
    if (!moves && hart.pc() != checkpoint_.pc) return false;
    const State state{hart.pc(), hart.registers(), memory_digest_};
    if (state == checkpoint_ && !reads_clock_) return true;
    if (moves) checkpoint_ = state;
    return false;
}

}  // namespace stripesim
