#pragma once

#include <array>
#include <cstdint>

#include "models/support/generation.hpp"

namespace stripesim {

/// The sizes, rates and latencies of a Tensix's coprocessor. The presets say what each means.
struct CoprocessorSpec {
    Generation generation = Generation::wormhole;

    std::uint32_t instruction_ram_bytes = 0;

    std::array<std::uint32_t, 3> push_fifos{};
    std::uint32_t replay_fifo = 0;
    std::uint32_t gate_fifo = 0;
    std::uint32_t mailbox_words = 0;

    int config_cycles = 0;
    bool config_read_blocks = false;
    int scalar_cycles = 0;
    double mover_bytes_per_cycle = 0;

    int matrix_cycles = 0;
    int matrix_move_cycles = 0;
    int vector_cycles = 0;
    bool vector_interlock = false;

    int unpack_address_cycles = 0;
    int unpack_latency_cycles = 0;
    double unpack_bytes_per_cycle = 0;
    double unpack_shared_bytes_per_cycle = 0;

    int pack_latency_cycles = 0;
    double pack_bytes_per_cycle = 0;
    double pack_accumulate_bytes_per_cycle = 0;
    double l1_bytes_per_cycle = 0;

    /// Not a key of the presets. By thread (unpack, math, pack), those that are made faster than a card's to
    /// see what that would save: the front end takes no time, and the units take two instructions a cycle.
    std::array<bool, 3> hastened{};

    /// A chip file may leave all of these out. Its tiles then have no coprocessor.
    bool exists() const { return gate_fifo != 0; }
};

}  // namespace stripesim
