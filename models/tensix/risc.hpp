#pragma once

#include <memory>
#include <systemc>
#include <variant>

#include "models/clock/clock.hpp"
#include "models/niu/transfer.hpp"
#include "models/riscv/hart.hpp"
#include "models/riscv/loop_probe.hpp"
#include "models/tensix/poll_detector.hpp"
#include "models/tensix/risc_observer.hpp"

namespace stripesim {

class Tensix;

using RiscFault = std::variant<CoreFault, TransferFault>;

struct RiscSetup {
    Processor processor = Processor::brisc;
    HartSetup hart;
    RiscObserver* observer = nullptr;
    /// It does not run ahead beyond the cycle at which the simulation is to stop.
    Cycle last_cycle = never;
    /// Executes every turn of a polling loop and yields at every timed access: the oracle for the short cuts.
    bool stepwise = false;
};

/// One core of a Tensix. It runs ahead of the clock, and waits for it only where it meets the rest of the
/// chip. While it polls, it sleeps. A fault pauses the simulation.
class Risc : public sc_core::sc_module, private Bus {
public:
    SC_HAS_PROCESS(Risc);

    enum class State : std::uint8_t { running, asleep, halted, faulted };

    Risc(const sc_core::sc_module_name& name, Tensix& tile, const RiscSetup& setup);

    State state() const { return state_; }
    const Hart& hart() const { return hart_; }
    const RiscFault& fault() const { return fault_; }
    /// The loads of the loop that it sleeps in, with the values that they keep finding.
    std::span<const PollDetector::Load> polled() const;
    /// What it has cost the host, in units of about one instruction.
    std::uint64_t work() const { return hart_.instructions() - skipped_instructions_ + overhead_; }

    /// Has it run its next instructions slowly, under a new probe.
    void start_probe() { probe_ = std::make_unique<LoopProbe>(); }
    const LoopProbe* probe() const { return probe_.get(); }
    void end_probe() { probe_.reset(); }

    /// Has its access log report the next use of any bytes afresh.
    void forget_repeats();
    /// Wakes it if it polls any of these bytes and they no longer hold what it saw.
    void notice_change(std::uint32_t address, std::uint32_t size, Cycle cycle);

private:
    bool load(const Access& access, std::uint32_t& value) override;
    bool store(const Access& access, std::uint32_t value) override;
    bool marker(const MarkerCall& marker) override;
    void misaligned(const Access& access, bool store) override;
    void fault(const CoreFault& fault) override;

    void run();
    bool advance(Cycle limit);
    bool skips_clock_wait(const Access& access);
    bool store_to_niu(const Access& access, std::uint32_t value);
    bool fail(const RiscFault& fault);
    bool reach(Cycle cycle);
    bool reach_for_store(Cycle cycle);
    bool reach_l1(const Access& access);
    bool falls_asleep(const Access& access);
    void update_horizon();
    void log(const Access& access, bool store);
    void flush_log();

    Tensix& tile_;
    const Clock& clock_;
    RiscSetup setup_;
    Hart hart_;
    PollDetector detector_;
    std::unique_ptr<LoopProbe> probe_;
    sc_core::sc_event wake_;
    State state_ = State::running;
    RiscFault fault_;
    bool store_waits_ = false;
    Cycle now_ = 0;
    Cycle l1_horizon_ = 0;
    /// The detector has already heard of the load that the hart is about to try again.
    bool retrying_load_ = false;
    std::uint64_t side_effects_at_horizon_ = 0;
    /// The latest read of the wall clock, and how many in a row its instruction has made.
    std::uint32_t clock_reader_ = 0;
    int clock_reads_ = 0;
    std::uint64_t skipped_instructions_ = 0;
    std::uint64_t overhead_ = 0;
};

}  // namespace stripesim
