#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "models/memory/l1_use.hpp"
#include "models/riscv/access_log.hpp"
#include "models/riscv/bus.hpp"
#include "models/riscv/caches.hpp"
#include "models/riscv/fetched_code.hpp"
#include "models/riscv/store_port.hpp"

namespace stripesim {

inline constexpr std::uint32_t local_ram_address = 0xFFB00000;
/// Where a `.ttinsn` stores.
inline constexpr std::uint32_t push_address = 0xFFE40000;

/// What an observer may add to a core, as a debugger would. What it points to must last while it is in use.
struct HartWatch {
    /// It is a fault to take the stack below this, or to jump out of that.
    std::uint32_t stack_limit = 0;
    AddressRange code{0, ~0U};
    /// If there is one, `run` returns when it is full.
    AccessLog* log = nullptr;
    /// Needed only with a log: the origin of each word of local RAM, and of some in L1.
    std::span<Origin> local_origins = {};
    L1Origins l1_origins = {};
    /// For each word of code from `lines_address` on, whether it is on a line of the user's.
    std::uint32_t lines_address = 0;
    std::span<const std::uint8_t> has_line = {};

    bool lacks_line(std::uint32_t pc) const {
        const std::uint32_t word = (pc - lines_address) / 4;
        return word < has_line.size() && has_line[word] == 0;
    }
};

/// What a core leaves reset with. The memories must outlive it.
struct HartSetup {
    std::uint32_t pc = 0;
    Cycle start = 0;
    std::span<std::uint8_t> l1;
    std::span<std::uint8_t> local_ram;
    Processor core = Processor::brisc;
    /// Where it can fetch from besides L1.
    AddressRange instruction_ram = {};
    /// It hears of the loads from L1 that bypass the bus, if caches are timed.
    L1Use* l1_use = nullptr;
};

/// An in-order, single-issue RV32 core that counts its own cycles. It reaches its local RAM and, as far as it
/// is allowed, L1 directly, and everything else through a bus.
class Hart {
public:
    using Registers = std::array<std::uint32_t, sink_register + 1>;

    /// Where it is in its program: all of it that is no matter of time.
    struct Place {
        std::uint32_t pc = 0;
        Registers registers{};
        std::uint32_t settings_csr = 0;
    };

    Hart(const CoreSpec& spec, const HartSetup& setup, Bus& bus);

    /// Runs until cycle `limit`, or until the log is full. Returns false if the bus or a fault stopped it.
    bool run(Cycle limit);
    /// The same for one instruction or marker. The log must not be full.
    bool run_one();

    /// A copy that reaches L1 only through this bus, and has its own local RAM, which is copied into
    /// `local_ram`.
    Hart copy_onto(Bus& bus, std::vector<std::uint8_t>& local_ram) const;

    Place place() const { return {far_target_.value_or(pc()), x_, settings_csr_}; }
    /// For a core that has just left reset at `place.pc`.
    void take_values(const Place& place);

    void set_watch(const HartWatch& watch) {
        watch_ = watch;
        caller_ = 0;
    }
    /// From this cycle on, accesses to L1 go through the bus.
    void set_l1_horizon(Cycle horizon) { l1_horizon_ = horizon; }
    /// Stores to these bytes of L1 go through the bus at any time: words that others poll, and code.
    void set_guarded_l1(AddressRange polled, AddressRange code) { guarded_ = {polled, code}; }
    /// Forgets what it decoded from any of these bytes. Returns whether that was the code that it is in.
    bool drop_code(AddressRange written);
    void invalidate_instruction_cache() { instruction_cache_.invalidate(); }
    /// If not, every fetch hits.
    void time_fetches(bool timed) { times_fetches_ = timed && spec_.times_caches; }
    /// Holds the present instruction back until then.
    void wait_until(Cycle cycle) { spend(std::max<Cycle>(cycle - cycle_, 0)); }
    /// Accounts for whole turns of a loop that it need not execute.
    void skip(Cycle cycles, std::uint64_t instructions);

    const Code& code() const { return *running_.code; }
    /// Null unless it has run the instruction there, or one near it.
    const Code* code_at(std::uint32_t pc) const;
    const Instruction& instruction() const { return code().instructions()[index_]; }
    std::uint32_t pc() const { return code().pc_at(index_); }
    /// The present instruction's own pc or, in a library's function that is not inlined, that of the user's
    /// call.
    std::uint32_t users_pc(std::uint32_t pc) const {
        return caller_ != 0 && watch_.lacks_line(pc) ? caller_ : pc;
    }
    Cycle cycle() const { return cycle_; }
    bool uses_data_cache() const { return data_cache_.is_used(); }
    const Registers& registers() const { return x_; }
    std::uint64_t instructions() const { return instructions_; }
    Profile profile() const;
    void clear_profile();

    /// If the core has entered a loop that has no exit, the pc there at which it has spent the most cycles.
    std::optional<std::uint32_t> endless_loop() const;

    /// A turn of a loop after which both of these and the registers are unchanged will repeat exactly. Stores
    /// to local RAM that change nothing, such as a call's saved registers, are no side effect.
    std::uint64_t side_effects() const { return side_effects_; }
    std::uint64_t predictor_updates() const { return predictor_updates_ + instruction_cache_.misses(); }

private:
    template <bool Logged, bool Cached>
    class Pipeline;

    void run_pipeline(Cycle limit);
    bool may_run(std::uint32_t pc) const;
    void go_to(std::uint32_t pc);
    void set_aside(FetchedCode dropped);
    /// Each of these executes the instruction that the pipeline stopped at.
    bool step();
    bool step_load(const Instruction& instruction);
    bool step_store(const Instruction& instruction);
    bool step_push(const Instruction& instruction);
    bool step_atomic(const Instruction& instruction);
    bool step_marker(const Instruction& instruction);
    bool step_csr(const Instruction& instruction);
    void step_settings_csr(const Instruction& instruction);
    CoreFault fault_of(const Instruction& instruction) const;

    Access access_of(const Instruction& instruction) const;
    std::uint8_t* find_local(const Access& access) const;
    int load_cycles(const Access& access);
    int l1_load_cycles(std::uint32_t pc, std::uint32_t address, std::uint32_t size, Cycle cycle) {
        if (L1Use* use = setup_.l1_use)
            size < 4 && code().is_ignored(pc) ? use->read(address, 1) : use->load(address, 1);
        const DataCache::Found found = data_cache_.load(address, size, setup_.l1.data());
        if (found == DataCache::Found::stale) bus_->stale_load({pc, address, size, cycle});
        return found == DataCache::Found::miss ? spec_.l1_load_cycles : spec_.local_load_cycles;
    }
    Origin stored_origin(std::uint32_t address) const;
    bool read(const Access& access, std::uint32_t& value);
    bool write(const Access& access, std::uint32_t value);
    void spend(Cycle cycles);
    void retire(const Instruction& instruction, std::uint32_t result, int latency);

    Registers x_{};
    std::array<Origin, sink_register + 1> origins_{};
    /// The scoreboard: when each register's pending load or product arrives.
    std::array<Cycle, sink_register + 1> ready_{};
    std::uint32_t index_ = 0;
    Cycle cycle_;
    std::uint64_t instructions_ = 0;
    std::uint64_t side_effects_ = 0;
    std::uint64_t predictor_updates_ = 0;
    std::uint32_t settings_csr_;
    std::uint32_t caller_ = 0;
    Cycle l1_horizon_ = never;
    std::array<AddressRange, 2> guarded_{};
    StorePort store_port_;
    InstructionCache instruction_cache_;
    DataCache data_cache_;
    CoreSpec spec_;
    bool times_fetches_ = spec_.times_caches;
    HartSetup setup_;
    HartWatch watch_;
    Bus* bus_;
    FetchedCode running_;
    bool running_is_stale_ = false;
    /// Where a jump out of the running code goes, until it is followed.
    std::optional<std::uint32_t> far_target_;
    std::uint32_t far_source_ = 0;
    std::vector<FetchedCode> others_;
    std::vector<FetchedCode> dropped_;
    Profile dropped_profile_;
};

}  // namespace stripesim
