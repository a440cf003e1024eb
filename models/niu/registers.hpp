#pragma once

#include <cstdint>

/// The part of an NIU's register map that all chips share. `NiuRegisterMap` has the rest.
namespace stripesim::niu {

inline constexpr std::uint32_t base_address = 0xFFB20000;
inline constexpr std::uint32_t noc_stride = 0x10000;
inline constexpr std::uint32_t command_buffers = 4;

constexpr bool is_register(std::uint32_t address) { return address - base_address < 2 * noc_stride; }

inline constexpr std::uint32_t target_address = 0x00;
inline constexpr std::uint32_t return_address = 0x0C;
/// From either address register.
inline constexpr std::uint32_t mid = 0x4;
inline constexpr std::uint32_t hi = 0x8;
inline constexpr std::uint32_t packet_tag = 0x18;
inline constexpr std::uint32_t control = 0x1C;
/// Bytes for a read or a write, byte enables in bits 0 to 3 for an inline write, and ignored for an atomic,
/// which adds the data register to the word at the target address.
inline constexpr std::uint32_t length = 0x20;

/// Writing a mask here zeroes those transaction ids' outstanding counts.
inline constexpr std::uint32_t clear_outstanding = 0x60;
inline constexpr std::uint32_t first_counter = 0x200;

enum Counter : std::uint32_t {
    atomic_responses = 0,
    write_acks = 1,
    read_responses = 2,
    commands_accepted = 4,
    reads_sent = 5,
    nonposted_writes_sent = 10,
    posted_writes_sent = 11,
    first_outstanding = 16,
    first_outgoing = 32,
    counter_count = 48,
};

constexpr bool is_counted(std::uint32_t counter) {
    return counter <= read_responses || counter == commands_accepted || counter == reads_sent ||
           counter == nonposted_writes_sent || counter == posted_writes_sent ||
           (counter >= first_outstanding && counter < counter_count);
}

enum ControlBit : std::uint32_t {
    atomic = 1U << 0,
    write = 1U << 1,
    inline_data = 1U << 3,
    wants_ack = 1U << 4,
    multicast = 1U << 5,
    linked = 1U << 6,
    static_vc = 1U << 7,
    include_sender = 1U << 17,
};
inline constexpr std::uint32_t vc_shift = 13;
inline constexpr std::uint32_t transaction_id_shift = 10;

}  // namespace stripesim::niu
