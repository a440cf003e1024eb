#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "models/riscv/access_log.hpp"
#include "models/riscv/bus.hpp"
#include "models/riscv/code.hpp"
#include "models/riscv/store_port.hpp"

namespace stripesim {

inline constexpr std::uint32_t local_ram_address = 0xFFB00000;

/// What a core starts with. The code and the memories must outlive it.
struct HartSetup {
    const Code* code = nullptr;
    std::uint32_t entry = 0;
    Cycle start = 0;
    std::span<std::uint8_t> l1;
    std::span<std::uint8_t> local_ram;
    std::uint32_t stack_limit = 0;
    /// If there is one, `run` returns when it is full.
    AccessLog* log = nullptr;
    /// Needed only with a log: the origin of each word of local RAM, and of some in L1.
    std::span<Origin> local_origins = {};
    L1Origins l1_origins = {};
};

/// An in-order, single-issue RV32 core that counts its own cycles. It reaches its local RAM and, as far as it
/// is allowed, L1 directly, and everything else through a bus.
class Hart {
public:
    using Registers = std::array<std::uint32_t, sink_register + 1>;

    Hart(const CoreSpec& spec, const HartSetup& setup, Bus& bus);

    /// Runs until cycle `limit`, or until the log is full. Returns false if the bus or a fault stopped it.
    bool run(Cycle limit);
    /// The same for one instruction or marker. The log must not be full.
    bool run_one();

    /// A copy that runs on another bus and cannot reach L1, to see what this core would do. It shares the
    /// local RAM, so it must not be run into a store.
    Hart rehearsal(Bus& bus) const;

    /// From this cycle on, accesses to L1 go through the bus.
    void set_l1_horizon(Cycle horizon) { l1_horizon_ = horizon; }
    /// Stores to these bytes of L1 go through the bus at any time.
    void set_watched_l1(std::uint32_t address, std::uint32_t size);
    /// Accounts for whole turns of a loop that it need not execute.
    void skip(Cycle cycles, std::uint64_t instructions);

    const Code& code() const { return *setup_.code; }
    const Instruction& instruction() const { return code().instructions()[index_]; }
    std::uint32_t pc() const { return code().pc_at(index_); }
    Cycle cycle() const { return cycle_; }
    const Registers& registers() const { return x_; }
    std::uint64_t instructions() const { return instructions_; }
    /// The cycles that each instruction of the code has taken, with the stalls before it.
    std::span<const Cycle> profile() const { return profile_; }

    /// If the core has entered a loop that has no exit, the pc there at which it has spent the most cycles.
    std::optional<std::uint32_t> endless_loop() const;

    /// A turn of a loop after which both of these and the registers are unchanged will repeat exactly. Stores
    /// to local RAM that change nothing, such as a call's saved registers, are no side effect.
    std::uint64_t side_effects() const { return side_effects_; }
    std::uint64_t predictor_updates() const { return predictor_updates_; }

private:
    template <bool Logged>
    class Pipeline;

    void run_pipeline(Cycle limit);
    /// Each of these executes the instruction that the pipeline stopped at.
    bool step();
    bool step_load(const Instruction& instruction);
    bool step_store(const Instruction& instruction);
    bool step_atomic(const Instruction& instruction);
    bool step_marker(const Instruction& instruction);
    void step_csr(const Instruction& instruction);
    CoreFault fault_of(const Instruction& instruction) const;

    Access access_of(const Instruction& instruction) const;
    std::uint8_t* find_local(const Access& access) const;
    Origin stored_origin(std::uint32_t address) const;
    bool read(const Access& access, std::uint32_t& value);
    bool write(const Access& access, std::uint32_t value);
    void spend(Cycle cycles);
    void retire(const Instruction& instruction, std::uint32_t result, int latency);

    Registers x_{};
    std::array<Origin, sink_register + 1> origins_{};
    /// The scoreboard: when each register's pending load or product arrives.
    std::array<Cycle, sink_register + 1> ready_{};
    std::uint32_t index_;
    Cycle cycle_;
    std::uint64_t instructions_ = 0;
    std::uint64_t side_effects_ = 0;
    std::uint64_t predictor_updates_ = 0;
    Cycle l1_horizon_ = never;
    std::uint32_t watched_address_ = 0;
    std::uint32_t watched_size_ = 0;
    StorePort store_port_;
    CoreSpec spec_;
    HartSetup setup_;
    Bus* bus_;
    std::vector<Cycle> profile_;
    /// For a branch, a counter from 0 to 3 that predicts "taken" from 2. For `jalr`, its last target.
    std::vector<std::uint16_t> history_;
};

}  // namespace stripesim
