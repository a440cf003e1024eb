#pragma once

#include <array>

#include "models/coprocessor/control/configuration_unit.hpp"
#include "models/coprocessor/control/sync_unit.hpp"
#include "models/coprocessor/timing/unit_timing.hpp"
#include "models/coprocessor/unpack/unpackers.hpp"

namespace stripesim::coprocessor {

/// The pipelines whose emptying a thread can wait for.
enum class Pipe : std::uint8_t {
    scalar,
    unpacker0,
    unpacker1,
    packers,
    matrix,
    vector,
    configuration,
    other
};
inline constexpr std::size_t pipe_count = 8;

/// The units. An instruction has all its effects when it passes the wait gate, and its unit's timing says
/// when others may see them.
class Backend {
public:
    Backend(const CoprocessorSpec& spec, std::span<std::uint8_t> l1, TilePort& tile);

    /// The banks of Src that an instruction waits for by itself.
    SrcNeeds needs(Instruction instruction, Unit unit) const;
    /// Since when the banks have been so; `never` if they are not.
    Cycle met_since(SrcNeeds needs) const;
    /// It changes whenever a bank of Src is handed over, or another comes into use.
    std::uint32_t bank_states() const { return bank_states_; }
    /// Throws `Refusal`.
    Slot issue(Instruction instruction, Unit unit, Cycle arrival);

    /// When the thread's instructions so far have left a pipeline, or all of them.
    Cycle drained(std::uint32_t thread, Pipe pipe) const {
        return done_[thread][static_cast<std::size_t>(pipe)];
    }
    Cycle drained(std::uint32_t thread) const;
    Cycle busy_cycles(Pipe pipe) const { return busy_[static_cast<std::size_t>(pipe)]; }
    /// Runs what SFPLOADMACRO has scheduled for this thread. Throws `Refusal`.
    void finish_macros(std::uint32_t thread);
    void reset_packers() { packers_.reset(); }
    void write_tdma_register(std::uint32_t place, std::uint32_t value) {
        packers_.write_tdma_register(place, value);
    }
    bool has_macros() const { return vector_.has_scheduled() || vector_.is_starved(); }
    void carry(Archive& archive);

    /// If not, the arithmetic and its moves take a cycle each.
    bool is_timed = true;
    State state;
    SyncUnit sync;
    ConfigurationUnit configuration;

private:
    Slot dispatch(Instruction instruction, Unit unit, Cycle arrival);
    Slot configure(Instruction instruction, Cycle arrival);
    Slot unpack(Instruction instruction, Cycle arrival);
    Slot pack(Instruction instruction, Cycle arrival);
    BankLoad with_nius(BankLoad load);
    void store_register(std::uint32_t address, std::uint32_t value);
    void note_hand_overs(Cycle cycle);

    TilePort& tile_;
    double l1_bytes_per_cycle_;
    ScalarUnit scalar_;
    Unpackers unpackers_;
    MatrixUnit matrix_;
    VectorUnit vector_;
    Packers packers_;
    std::uint32_t vector_thread_ = 0;

    ControlTiming control_timing_;
    UnpackTiming unpack_timing_;
    MatrixTiming matrix_timing_;
    VectorTiming vector_timing_;
    PackTiming pack_timing_;

    struct HandOver {
        bool is_valid = false;
        Cycle cycle = 0;
    };
    /// By side and bank.
    std::array<std::array<HandOver, 2>, 2> hand_overs_{};
    std::uint32_t bank_states_ = 0;
    std::array<std::array<Cycle, pipe_count>, thread_count> done_{};
    std::array<Cycle, pipe_count> busy_{};
};

}  // namespace stripesim::coprocessor
