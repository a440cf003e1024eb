#pragma once

#include <array>
#include <optional>
#include <systemc>

#include "models/clock/clock.hpp"
#include "models/coprocessor/backend.hpp"
#include "models/coprocessor/control/debug_registers.hpp"
#include "models/coprocessor/control/mailboxes.hpp"
#include "models/coprocessor/control/mover.hpp"
#include "models/coprocessor/front_end/front_end.hpp"
#include "models/coprocessor/wait_gate.hpp"
#include "models/riscv/bus.hpp"

namespace stripesim::coprocessor {

/// Why a thread's next instruction does not pass its wait gate.
struct ThreadWait {
    Queued instruction;
    /// A SEMWAIT that is not met.
    std::optional<Instruction> semaphore_wait;
    /// The banks of Src that it, or a STALLWAIT before it, needs and lacks.
    std::optional<SrcNeeds> banks;
    /// If it is neither of those, it is an ATGETM.
};

/// A Tensix's coprocessor: three threads, which its RISCs push instructions to, and the units that they
/// share. An instruction is executed in its own cycle, unless nothing outside its thread can tell.
class Coprocessor {
public:
    /// With `stepwise`, nothing runs ahead of the clock.
    Coprocessor(const CoprocessorSpec& spec, const Clock& clock, bool stepwise, std::span<std::uint8_t> l1,
                TilePort& tile);

    /// Untimed, each instruction is executed as soon as its gate is open.
    void set_timed(bool timed) { backend_.is_timed = timed; }

    /// Returns when the instruction went in; `never` if the core must stall, and offer it again when resumed.
    Cycle push(std::uint32_t thread, const Queued& instruction);

    /// The registers, as `access.core` sees them: see registers.cpp.
    /// Whether an access can keep a core waiting, and until when. After `never` the core is resumed.
    static bool may_stall(const Access& access, bool store);
    Cycle admits(const Access& access, bool store);
    /// Nothing if the register is not modelled.
    std::optional<std::uint32_t> load(const Access& access) const;
    /// A load that may stall, once it is admitted.
    std::uint32_t take(const Access& access);
    StoreKind store_kind(const Access& access, std::uint32_t value) const;
    void store(const Access& access, std::uint32_t value);

    /// Nothing unless the thread is held at its gate for as long as no other does something.
    std::optional<ThreadWait> wait_of(std::uint32_t thread) const;
    /// Whether it has something to do that needs no core.
    bool is_busy() const;
    /// While an instruction is executed: it, and the thread that it is in.
    const Queued& executing() const { return *executing_; }
    std::uint32_t executing_thread() const { return executing_thread_; }
    const Backend& backend() const { return backend_; }
    void reset_packers() { backend_.reset_packers(); }

    /// Whether no instruction is queued or under way.
    bool is_at_rest() const;
    /// Makes it as it was built. From then on it tells `use` what it reads and writes of L1.
    void renew(const CoprocessorSpec& spec, L1Use& use);
    void carry(Archive& archive);

private:
    struct Thread {
        FrontEnd front_end;
        WaitGate gate = {};
        Cycle free = 0;
        /// While this is the count of reviews, its next instruction is still held.
        mutable std::uint64_t held_at_review = 0;
    };
    /// What a core stalls for.
    enum class Stall : std::uint8_t { none, room, macro_ops, thread, mailbox };

    void run();
    /// The thread may have something new to do.
    void notice(std::uint32_t thread);
    void drain(std::uint32_t thread);
    Cycle arrival_of(std::uint32_t thread) const;
    Cycle arrival_of(const Queued& queued, std::uint32_t thread) const;
    bool has_starved_thread() const;
    bool goes_straight_through(std::uint32_t thread, const Queued& queued);
    void issue_next(std::uint32_t thread, Cycle arrival);
    /// Returns when its unit took it.
    Cycle issue(const Queued& queued, std::uint32_t thread, Cycle arrival);
    void review_gates(Cycle cycle);
    void wake(Cycle cycle);
    Cycle stall_unless(Cycle cycle, Processor processor, Stall stall);
    void resume_cores();
    void announce_mover(Cycle now);
    void announce_mail(Cycle cycle);
    const Device* device_at(std::uint32_t place) const;
    std::optional<std::uint32_t> gpr_index(const Access& access) const;

    const Clock& clock_;
    Cycle lead_;
    TilePort& tile_;
    Backend backend_;
    std::array<Thread, thread_count> threads_;
    Mover mover_;
    DebugRegisters debug_;
    Mailboxes mailboxes_;
    sc_core::sc_event wake_;
    std::array<Stall, processor_count> stalls_{};
    Cycle mutex_released_ = 0;
    Cycle mover_announced_ = 0;
    /// It grows with each change to a semaphore, a mutex or a bank of Src.
    std::uint64_t reviews_ = 1;
    const Queued* executing_ = nullptr;
    std::uint32_t executing_thread_ = 0;
    bool failed_ = false;
};

}  // namespace stripesim::coprocessor
