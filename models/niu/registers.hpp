#pragma once

#include <cstdint>

#include "models/niu/niu_spec.hpp"

/// An NIU's register map, from tt-isa-documentation's NoC/MemoryMap.md and Counters.md. `NiuRegisterMap` and
/// `Layout` have what differs between chips.
namespace stripesim::niu {

inline constexpr std::uint32_t base_address = 0xFFB20000;
inline constexpr std::uint32_t noc_stride = 0x10000;
inline constexpr std::uint32_t command_buffers = 4;

constexpr bool is_register(std::uint32_t address) { return address - base_address < 2 * noc_stride; }

constexpr std::uint32_t buffer_address(const NiuRegisterMap& map, int noc, std::uint32_t buffer) {
    return base_address + static_cast<std::uint32_t>(noc) * noc_stride + buffer * map.command_buffer_stride;
}

inline constexpr std::uint32_t target_address = 0x00;
inline constexpr std::uint32_t return_address = 0x0C;
/// From either address register.
inline constexpr std::uint32_t mid = 0x4;
inline constexpr std::uint32_t hi = 0x8;
inline constexpr std::uint32_t packet_tag = 0x18;
inline constexpr std::uint32_t control = 0x1C;
/// Bytes for a read or a write, byte enables for a short write, or an atomic's instruction.
inline constexpr std::uint32_t length = 0x20;
/// From the node id.
inline constexpr std::uint32_t endpoint_id = 0x4;

inline constexpr std::uint32_t first_configuration = 0x100;
inline constexpr std::uint32_t configuration_count = 0x1F;
inline constexpr std::uint32_t first_counter = 0x200;
inline constexpr std::uint32_t status_end = 0x400;

/// Wormhole's alone: a bit for each command buffer that is busy.
inline constexpr std::uint32_t busy_buffers = 0x54;

/// Blackhole's alone. The first three are in each command buffer.
inline constexpr std::uint32_t length_high = 0x24;
inline constexpr std::uint32_t broadcast_exclude = 0x2C;
inline constexpr std::uint32_t accumulate_instruction = 0x30;
inline constexpr std::uint32_t clear_ids_returned = 0x17C;
inline constexpr std::uint32_t ids_returned = 0x37C;

struct Layout {
    bool is_blackhole = false;
    /// The first of three counts of parity and ECC errors.
    std::uint32_t error_counts = 0;
    /// Writing a mask here zeroes those transaction ids' outstanding counts.
    std::uint32_t clear_outstanding = 0;
    /// These count in words, within the configuration.
    std::uint32_t table_words = 0;
    std::uint32_t id_logical = 0;
    std::uint32_t configuration_count = 0;
    int entry_bits = 0;
    /// Of NIU_CFG_0: stopping the tile's clock, and queues behind the command buffers.
    std::uint32_t unmodelled_cfg_bits = 0;
};

inline constexpr Layout wormhole_layout{false, 0x40, 0x50, 4, 0xE, 0xF, 4, 1U << 12};
inline constexpr Layout blackhole_layout{
    true, 0x50, 0x60, 6, 0x12, configuration_count, 5, 1U << 12 | 1U << 16};

constexpr const Layout& layout_of(const NiuRegisterMap& map) {
    return map.coordinates_in_hi ? blackhole_layout : wormhole_layout;
}

enum Counter : std::uint32_t {
    atomic_responses = 0,
    write_acks = 1,
    read_responses = 2,
    read_flits_received = 3,
    commands_accepted = 4,
    reads_sent = 5,
    nonposted_atomics_sent = 6,
    nonposted_write_flits_sent = 8,
    nonposted_writes_sent = 10,
    posted_writes_sent = 11,
    nonposted_writes_started = 12,
    reads_started = 14,
    nonposted_atomics_started = 15,
    first_outstanding = 16,
    first_outgoing = 32,
    // The rest are the target's.
    atomic_responses_sent = 48,
    write_acks_sent = 49,
    read_responses_sent = 50,
    read_flits_sent = 51,
    requests_accepted = 52,
    reads_received = 53,
    nonposted_atomics_received = 54,
    nonposted_write_flits_received = 56,
    nonposted_writes_received = 58,
    nonposted_writes_arriving = 60,
    counter_count = 62,
};

/// A count of posted requests comes right after that of the others.
constexpr std::uint32_t for_posted(Counter nonposted, bool posted) { return nonposted + (posted ? 1U : 0U); }

enum ControlBit : std::uint32_t {
    atomic = 1U << 0,
    write = 1U << 1,
    byte_enabled = 1U << 2,
    inline_data = 1U << 3,
    wants_ack = 1U << 4,
    multicast = 1U << 5,
    linked = 1U << 6,
    static_vc = 1U << 7,
    y_major = 1U << 16,
    include_sender = 1U << 17,
    priority = 0xFU << 27,
    accumulating = 1U << 31,
};
inline constexpr std::uint32_t vc_shift = 13;
inline constexpr std::uint32_t transaction_id_shift = 10;

}  // namespace stripesim::niu
