#pragma once

#include "addresses.hpp"

// In dynamic mode two RISCs share an NIU, so each has half of its command buffers.
inline constexpr uint32_t write_cmd_buf = noc_mode == DM_DYNAMIC_NOC && STRIPESIM_RISC == 1 ? 2 : 0;
inline constexpr uint32_t read_cmd_buf = write_cmd_buf + 1;
inline constexpr uint32_t write_reg_cmd_buf = noc_mode == DM_DYNAMIC_NOC ? write_cmd_buf : 2;
inline constexpr uint32_t write_at_cmd_buf = noc_mode == DM_DYNAMIC_NOC ? read_cmd_buf : 3;

namespace stripesim::niu {

enum Register : uint32_t {
    target_address = 0x00,
    return_address = 0x0C,
    packet_tag = 0x18,
    control = 0x1C,
    length = 0x20,
    data = STRIPESIM_NIU_ATOMIC_DATA,
    command_control = STRIPESIM_NIU_COMMAND_CONTROL,
    clear_outstanding = is_blackhole ? 0x60 : 0x50,
};

enum Status : uint32_t {
    atomic_responses = 0,
    write_acks = 1,
    read_responses = 2,
    nonposted_writes_sent = 10,
    posted_writes_sent = 11,
    first_outstanding = 16,
    first_outgoing = 32,
};

enum Control : uint32_t {
    read = 0,
    atomic = 1 << 0,
    write = 1 << 1,
    inline_data = 1 << 3,
    wants_ack = 1 << 4,
    multicast = 1 << 5 | 1 << 8,  // which reserves its path
    linked = 1 << 6,
    static_vc = 1 << 7,
    include_sender = 1 << 17,
};

constexpr uint32_t command(uint32_t kind, uint32_t vc, bool posted = false) {
    return kind | static_vc | vc << 13 | (posted ? 0 : uint32_t{wants_ack});
}

FORCE_INLINE volatile uint32_t& register_at(uint32_t noc, uint32_t offset) {
    return word_at(0xFFB20000 + (noc << 16) + offset);
}

FORCE_INLINE uint32_t status(uint32_t noc, uint32_t index) { return register_at(noc, 0x200 + 4 * index); }

/// A command buffer that is free to fill in. Its registers keep their values from one command to the next.
/// Do not declare one `const`: GCC 12 then keeps it in memory, and reloads it for every register.
class CommandBuffer {
public:
    FORCE_INLINE CommandBuffer(uint32_t noc, uint32_t index, bool wait = true) : noc_(noc), index_(index) {
        while (wait && (*this)[command_control] != 0) {
        }
    }

    FORCE_INLINE volatile uint32_t& operator[](uint32_t offset) const {
        return register_at(noc_, index_ * STRIPESIM_NIU_COMMAND_BUFFER_STRIDE + offset);
    }

    /// Sets all but the low word of the target or the return address.
    FORCE_INLINE void set_tile(Register address_register, uint64_t address) const {
        const uint32_t high = address >> 32;
        if constexpr (NOC_ADDR_COORD_SHIFT == 32) {
            (*this)[address_register + 4] = high;
        } else {
            (*this)[address_register + 4] = high & 0x1000000F;
            (*this)[address_register + 8] = high >> 4 & 0xFFFFFF;
        }
    }

    FORCE_INLINE void set_address(Register address_register, uint64_t address) const {
        (*this)[address_register] = static_cast<uint32_t>(address);
        set_tile(address_register, address);
    }

    FORCE_INLINE void set_transaction_id(uint32_t id) const { (*this)[packet_tag] = id << 10; }

    FORCE_INLINE void send() const {
        compiler_barrier();
        (*this)[command_control] = 1;
    }

private:
    uint32_t noc_;
    uint32_t index_;
};

inline constexpr uint32_t any_size = NOC_MAX_BURST_SIZE + 1;

/// Calls `send(offset, bytes, last)` for each packet of a transfer that is promised to be at most `max_size`.
template <uint32_t max_size, class Send>
FORCE_INLINE void for_each_packet(uint32_t size, Send send) {
    uint32_t offset = 0;
    if constexpr (max_size >= any_size) {
        for (; size > NOC_MAX_BURST_SIZE; size -= NOC_MAX_BURST_SIZE, offset += NOC_MAX_BURST_SIZE) {
            send(offset, NOC_MAX_BURST_SIZE, false);
        }
    }
    send(offset, size, true);
}

/// For the lambda that `for_each_packet` takes.
#define STRIPESIM_PACKET \
    (uint32_t offset, uint32_t bytes, [[maybe_unused]] bool last) __attribute__((always_inline))

/// A stateful call sets the length once for all its whole packets, and does so without waiting for the
/// buffer.
FORCE_INLINE void set_whole_packet_length(uint32_t noc, uint32_t buffer_index, uint32_t size) {
    if (size > NOC_MAX_BURST_SIZE) CommandBuffer(noc, buffer_index, false)[length] = NOC_MAX_BURST_SIZE;
}

}  // namespace stripesim::niu
