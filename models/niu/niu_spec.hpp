#pragma once

#include <cstdint>

namespace stripesim {

/// Offsets within a command buffer, for the registers that differ between chips.
struct NiuRegisterMap {
    std::uint32_t command_buffer_stride = 0;
    std::uint32_t atomic_data = 0;
    std::uint32_t command_control = 0;
    std::uint32_t node_id = 0;
    /// Whether coordinates have the HI register to themselves, or share MID with address bits 32 to 35.
    bool coordinates_in_hi = false;
};

struct NiuSpec {
    NiuRegisterMap registers;
    /// Whether to carry out what a card survives, though it is a mistake: a multicast that nobody receives,
    /// and a transfer from past the end of L1 or beyond a DRAM bank's part for programs. The host chooses
    /// this.
    bool forgiving = false;
    int command_cycles = 0;
    int request_cycles = 0;
    int write_cycles = 0;
    int receive_cycles = 0;
    int response_cycles = 0;
    int ack_cycles = 0;
    int request_queue = 0;
    int read_request_cycles = 0;
    int atomic_cycles = 0;
    double response_bytes_per_cycle = 0;
    /// On NoC 0 and on NoC 1.
    double write_bytes_per_cycle[2] = {};
    double multicast_share = 0;
    double stall_conflict_share = 0;
    double write_conflict_cycles = 0;
    int retry_cycles = 0;
    int retry_doublings = 0;
};

}  // namespace stripesim
