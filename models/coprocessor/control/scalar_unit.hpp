#pragma once

#include <cstdint>
#include <span>

#include "models/coprocessor/control/configuration_unit.hpp"
#include "models/coprocessor/control/tile_port.hpp"
#include "models/coprocessor/state/state.hpp"

namespace stripesim::coprocessor {

/// The kinds of scalar instruction that differ in time.
enum class ScalarWork : std::uint8_t {
    immediate,
    to_flops,
    /// Arithmetic whose operands come in one read of four GPRs, or in two.
    one_read,
    two_reads,
    memory,
};

/// The scalar unit (ThCon): arithmetic on a thread's GPRs, and their moves to and from L1 and registers.
class ScalarUnit {
public:
    ScalarUnit(State& state, ConfigurationUnit& configuration, TilePort& tile)
        : state_(state), configuration_(configuration), tile_(tile) {}

    ScalarWork execute(Instruction instruction, Cycle cycle);

private:
    std::span<std::uint32_t, 64> gprs_of(Instruction instruction) { return state_.gprs[instruction.thread]; }
    std::uint32_t half(Instruction instruction, std::uint32_t index);
    void set_half(Instruction instruction, std::uint32_t index, std::uint32_t value);
    std::uint32_t take_offset(Instruction instruction);

    ScalarWork calculate(Instruction instruction);
    void move_to_flops(Instruction instruction);
    void move_indirectly(Instruction instruction, std::uint32_t size_code, bool stores);
    void store_indirectly(Instruction instruction);
    void load_register(Instruction instruction);
    void store_register(std::uint32_t offset, std::uint32_t value);
    void increment_l1(Instruction instruction);

    State& state_;
    ConfigurationUnit& configuration_;
    TilePort& tile_;
    /// Only to tell the tile when L1 changed.
    Cycle cycle_ = 0;
};

}  // namespace stripesim::coprocessor
