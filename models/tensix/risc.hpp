#pragma once

#include <memory>
#include <systemc>
#include <variant>
#include <vector>

#include "models/clock/clock.hpp"
#include "models/coprocessor/fault.hpp"
#include "models/niu/transfer.hpp"
#include "models/riscv/hart.hpp"
#include "models/tensix/risc_observer.hpp"
#include "models/tensix/spin_detector.hpp"

namespace stripesim {

class Archive;
class Tensix;
namespace coprocessor {
struct ThreadWait;
}
struct TensixSite;

using RiscFault = std::variant<CoreFault, TransferFault, CoprocessorFault>;

/// One core of a Tensix. Out of reset it runs ahead of the clock, and waits for it only where it meets the
/// rest of the chip. While it polls, it sleeps, and while the coprocessor cannot take its access, it is
/// stalled. A fault pauses the simulation.
class Risc final : private Bus {
public:
    enum class State : std::uint8_t { in_reset, running, asleep, stalled, halted, faulted };

    Risc(Tensix& tile, Processor processor);

    Processor processor() const { return processor_; }
    State state() const { return state_; }
    /// Null until it first leaves reset. In reset, it is as the core last was.
    const Hart* hart() const { return run_ ? &run_->hart : nullptr; }
    const RiscFault& fault() const { return fault_; }
    /// The loads of the loop that it sleeps in, with the values that they keep finding.
    std::span<const SpinDetector::Load> polled() const;
    /// The loop that it will stay in until something else changes memory, if any. Slow unless it sleeps.
    std::optional<SpinDetector::Spin> spin() const;
    /// Why the thread of the coprocessor that it drives goes no further, if it does not.
    std::optional<coprocessor::ThreadWait> thread_wait() const;
    /// The memory that it would fetch from, from this address on.
    std::span<const std::uint8_t> code_from(std::uint32_t pc) const;
    /// The instructions since it left reset, less those that it slept through.
    std::uint64_t executed() const;
    /// What it has cost the simulator in that time, in units of about one instruction.
    std::uint64_t work() const;

    std::span<std::uint8_t> local_ram() { return local_ram_; }
    /// The word that it would load from its local RAM or L1. Nothing for any other address.
    std::optional<std::uint32_t> peek(std::uint32_t address) const;
    void tell(const coprocessor::Deed& deed) {
        if (observer_->hears_signals) observer_->coprocessor_did(deed);
    }
    void set_observer(RiscObserver* observer);
    void hold();
    void release(std::uint32_t pc, Cycle cycle);

    /// Has its access log report the next use of any bytes afresh.
    void forget_repeats();
    /// Wakes it if it polls any of these bytes and they no longer hold what it saw.
    void notice_change(AddressRange range, Cycle cycle);
    /// Has it fetch these bytes again before it executes any of them.
    void drop_code(AddressRange range, Cycle cycle);
    void invalidate_instruction_cache() {
        if (run_) run_->hart.invalidate_instruction_cache();
    }
    /// Has it offer again the access that it is stalled on.
    void resume();
    /// Ends the run, as for an instruction that it has pushed.
    void stop(const RiscFault& fault);
    void carry(Archive& archive);

    void follow_timing();
    /// Runs until it has to wait, or to `limit`. Returns whether it could run at all.
    bool run_untimed(Cycle now, Cycle limit);

private:
    /// All that reset clears.
    struct Run {
        Hart hart;
        SpinDetector detector = {};
        bool store_waits = false;
        /// The detector has already heard of the load that the hart is about to try again.
        bool retrying_load = false;
        std::uint64_t side_effects_at_horizon = 0;
        std::uint64_t skipped_instructions = 0;
        std::uint64_t overhead = 0;
        Access stalled_on = {};
        Cycle signals_at = 0;
    };

    std::shared_ptr<const Code> fetch(std::uint32_t pc) override;
    bool load(const Access& access, std::uint32_t& value) override;
    bool store(const Access& access, std::uint32_t value) override;
    bool push(const Access& access, std::uint32_t word) override;
    void jumped(const FarJump& jump) override;
    bool marker(const MarkerCall& marker) override;
    void misaligned(const Access& access, bool store) override;
    void stale_load(const Access& access) override { observer_->stale_load(access); }
    void fault(const CoreFault& fault) override;

    void go_on_at(Cycle cycle);
    void run();
    void run_until(Cycle limit, Cycle l1_horizon);
    bool store_to_register(const Access& access, std::uint32_t value);
    bool load_when_admitted(const Access& access, std::uint32_t& value);
    bool store_to_coprocessor(const Access& access, std::uint32_t value);
    bool may_push() const;
    bool wait_for_coprocessor(const Access& access, Cycle admitted);
    bool fail(const RiscFault& fault);
    bool fail_at(const Access& access, bool store);
    bool reach(Cycle cycle) const;
    bool reach_for_store(Cycle cycle);
    bool reach_l1(const Access& access);
    bool falls_asleep(const Access& access);
    bool still_finds(SpinDetector::Load load, Cycle cycle) const;
    void wake(Cycle looked, Cycle cycle);
    void update_horizon();
    bool report_look(const Access& access, std::uint32_t value);
    void log(const Access& access, bool store);
    void flush_log();

    Tensix& tile_;
    const TensixSite& site_;
    Processor processor_;
    std::vector<std::uint8_t> local_ram_;
    RiscObserver* observer_;
    AccessLog* log_ = nullptr;
    sc_core::sc_event wake_;
    State state_ = State::in_reset;
    std::unique_ptr<Run> run_;
    RiscFault fault_;
    /// What it does up to this cycle needs no wait for the clock.
    Cycle now_ = 0;
    Cycle l1_horizon_ = 0;
};

}  // namespace stripesim
