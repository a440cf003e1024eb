#pragma once

#include "counters.hpp"

namespace stripesim::niu {

/// In dedicated mode the read buffer keeps the control word that the start-up code gave it.
FORCE_INLINE CommandBuffer begin_read(uint32_t noc, uint32_t vc = NOC_UNICAST_WRITE_VC, bool set_vc = false) {
    CommandBuffer buffer(noc, read_cmd_buf);
    if (set_vc || noc_mode == DM_DYNAMIC_NOC) buffer[control] = command(read, vc);
    return buffer;
}

FORCE_INLINE void set_read_ends(CommandBuffer buffer, uint32_t from, uint32_t to) {
    buffer[return_address] = to;
    buffer[target_address] = from;
}

FORCE_INLINE void send_read(CommandBuffer buffer, uint32_t noc, bool counted = true) {
    send_and_count(
        buffer, [&]() __attribute__((always_inline)) {
            if (counted) expect<read_responses>(noc);
        });
}

/// An id's counter has 8 bits, so readers hold back at half of its range.
inline constexpr uint32_t outstanding_limit = (NOC_MAX_TRANSACTION_ID_COUNT + 1) / 2;

FORCE_INLINE void throttle(uint32_t noc, uint32_t id, uint32_t most_outstanding) {
    while (status(noc, first_outstanding + id) > most_outstanding) {
    }
}

}  // namespace stripesim::niu

template <bool enable_noc_tracing = true>
FORCE_INLINE void noc_async_read_one_packet(uint64_t src_noc_addr, uint32_t dst_local_l1_addr, uint32_t size,
                                            uint8_t noc = noc_index,
                                            uint32_t read_req_vc = NOC_UNICAST_WRITE_VC) {
    namespace niu = stripesim::niu;
    auto buffer = niu::begin_read(noc, read_req_vc);
    niu::set_read_ends(buffer, src_noc_addr, dst_local_l1_addr);
    buffer.set_tile(niu::target_address, src_noc_addr);
    buffer[niu::length] = size;
    niu::send_read(buffer, noc);
}

template <uint32_t max_page_size = stripesim::niu::any_size, bool enable_noc_tracing = true>
FORCE_INLINE void noc_async_read(uint64_t src_noc_addr, uint32_t dst_local_l1_addr, uint32_t size,
                                 uint8_t noc = noc_index, uint32_t read_req_vc = NOC_UNICAST_WRITE_VC) {
    stripesim::niu::for_each_packet<max_page_size>(size, [&] STRIPESIM_PACKET {
        noc_async_read_one_packet(src_noc_addr + offset, dst_local_l1_addr + offset, bytes, noc, read_req_vc);
    });
}

template <bool use_vc = false>
FORCE_INLINE void noc_async_read_one_packet_set_state(uint64_t src_noc_addr, uint32_t size, uint32_t vc = 0,
                                                      uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    auto buffer = niu::begin_read(noc, use_vc ? vc : NOC_UNICAST_WRITE_VC, use_vc);
    buffer.set_tile(niu::target_address, src_noc_addr);
    buffer[niu::length] = size;
}

/// The VC is the one that the state was set with, whatever is passed here.
template <bool inc_num_issued = true, bool use_vc = false>
FORCE_INLINE void noc_async_read_one_packet_with_state(uint32_t src_local_l1_addr, uint32_t dst_local_l1_addr,
                                                       uint32_t /*vc*/ = 0, uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::CommandBuffer buffer(noc, read_cmd_buf);
    niu::set_read_ends(buffer, src_local_l1_addr, dst_local_l1_addr);
    niu::send_read(buffer, noc, inc_num_issued);
}

FORCE_INLINE void noc_async_read_set_state(uint64_t src_noc_addr, uint8_t noc = noc_index) {
    stripesim::niu::begin_read(noc).set_tile(stripesim::niu::target_address, src_noc_addr);
}

template <bool inc_num_issued = true>
FORCE_INLINE void noc_async_read_with_state(uint32_t src_local_l1_addr, uint32_t dst_local_l1_addr,
                                            uint32_t size, uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::set_whole_packet_length(noc, read_cmd_buf, size);
    niu::for_each_packet<niu::any_size>(size, [&] STRIPESIM_PACKET {
        niu::CommandBuffer buffer(noc, read_cmd_buf);
        niu::set_read_ends(buffer, src_local_l1_addr + offset, dst_local_l1_addr + offset);
        if (last) buffer[niu::length] = bytes;
        niu::send_read(buffer, noc, inc_num_issued);
    });
}

FORCE_INLINE void noc_async_read_inc_num_issued(uint32_t num_issued_reads_inc, uint8_t noc = noc_index) {
    stripesim::niu::expect<stripesim::niu::read_responses>(noc, num_issued_reads_inc);
}

FORCE_INLINE void noc_async_read_set_trid(uint32_t trid = 0, uint8_t noc = noc_index) {
    stripesim::niu::CommandBuffer(noc, read_cmd_buf).set_transaction_id(trid);
}

/// The id only selects the throttle: `noc_async_read_set_trid` is what tags the read.
template <bool skip_ptr_update = false, bool skip_cmdbuf_chk = false>
FORCE_INLINE void noc_async_read_one_packet_with_state_with_trid(uint32_t src_base_addr, uint32_t src_addr,
                                                                 uint32_t dest_addr, uint32_t trid = 0,
                                                                 uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::CommandBuffer buffer(noc, read_cmd_buf, !skip_cmdbuf_chk);
    niu::throttle(noc, trid, niu::outstanding_limit);
    niu::set_read_ends(buffer, src_base_addr + src_addr, dest_addr);
    niu::send_read(buffer, noc, !skip_ptr_update);
}

// The names that the stateful reads had in 2025.

template <bool use_vc = false>
FORCE_INLINE uint32_t noc_async_read_tile_dram_sharded_set_state(uint32_t bank_base_address,
                                                                 uint32_t page_size, uint32_t bank_id = 0,
                                                                 uint32_t vc = 0, uint8_t noc = noc_index) {
    const uint64_t address = get_noc_addr_from_bank_id<true>(bank_id, bank_base_address, noc);
    noc_async_read_one_packet_set_state<use_vc>(address, page_size, vc, noc);
    return static_cast<uint32_t>(address);
}

FORCE_INLINE void noc_async_read_tile_dram_sharded_with_state(uint32_t src_base_addr, uint32_t src_addr,
                                                              uint32_t dest_addr, uint32_t /*trid*/ = 0,
                                                              uint8_t noc = noc_index) {
    noc_async_read_one_packet_with_state(src_base_addr + src_addr, dest_addr, 0, noc);
}

template <bool skip_ptr_update = false>
FORCE_INLINE void noc_async_read_tile_dram_sharded_with_state_with_trid(uint32_t src_base_addr,
                                                                        uint32_t src_addr, uint32_t dest_addr,
                                                                        uint32_t trid = 0,
                                                                        uint8_t noc = noc_index) {
    noc_async_read_one_packet_with_state_with_trid<skip_ptr_update>(src_base_addr, src_addr, dest_addr, trid,
                                                                    noc);
}

FORCE_INLINE void noc_async_read_tile_dram_sharded_set_trid(uint32_t trid = 0, uint8_t noc = noc_index) {
    noc_async_read_set_trid(trid, noc);
}
