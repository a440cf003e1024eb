#pragma once

#include "barriers.hpp"

enum class InlineWriteDst : uint8_t { DEFAULT, L1, REG };

namespace stripesim::niu {

FORCE_INLINE void fill_write(CommandBuffer buffer, uint32_t control_word, uint32_t from, uint64_t to,
                             uint32_t bytes) {
    buffer[control] = control_word;
    buffer[target_address] = from;
    buffer.set_address(return_address, to);
    buffer[length] = bytes;
}

FORCE_INLINE void send_write(CommandBuffer buffer, uint32_t noc, bool posted, bool counted = true,
                             uint32_t receivers = 1) {
    send_and_count(
        buffer, [&]() __attribute__((always_inline)) {
            if (!counted) return;
            if (posted) return expect<posted_writes_sent>(noc);
            expect<nonposted_writes_sent>(noc);
            expect<write_acks>(noc, receivers);
        });
}

FORCE_INLINE void write_packet(uint32_t noc, uint32_t buffer_index, uint32_t from, uint64_t to,
                               uint32_t bytes, uint32_t vc, bool posted) {
    CommandBuffer buffer(noc, buffer_index);
    fill_write(buffer, command(write, vc, posted), from, to, bytes);
    send_write(buffer, noc, posted);
}

FORCE_INLINE CommandBuffer set_write_state(uint32_t noc, uint32_t buffer_index, uint64_t to, uint32_t vc,
                                           bool posted) {
    CommandBuffer buffer(noc, buffer_index);
    buffer[control] = command(write, vc, posted);
    buffer.set_tile(return_address, to);
    return buffer;
}

FORCE_INLINE CommandBuffer resume_write(uint32_t noc, uint32_t buffer_index, uint32_t from, uint32_t to) {
    CommandBuffer buffer(noc, buffer_index);
    buffer[target_address] = from;
    buffer[return_address] = to;
    return buffer;
}

/// The word must lie at the same offset in its 16 bytes as its destination.
FORCE_INLINE uint32_t inline_write_slot(uint32_t noc, uint64_t to) {
    return abi::inline_write_base + 16 * (2 * STRIPESIM_RISC + noc) + (to & 0xC);
}

}  // namespace stripesim::niu

template <bool enable_noc_tracing = true, bool posted = false>
FORCE_INLINE void noc_async_write_one_packet(uint32_t src_local_l1_addr, uint64_t dst_noc_addr, uint32_t size,
                                             uint8_t noc = noc_index, uint32_t vc = NOC_UNICAST_WRITE_VC) {
    stripesim::niu::write_packet(noc, write_cmd_buf, src_local_l1_addr, dst_noc_addr, size, vc, posted);
}

template <uint32_t max_page_size = stripesim::niu::any_size, bool enable_noc_tracing = true,
          bool posted = false>
FORCE_INLINE void noc_async_write(uint32_t src_local_l1_addr, uint64_t dst_noc_addr, uint32_t size,
                                  uint8_t noc = noc_index, uint32_t vc = NOC_UNICAST_WRITE_VC) {
    stripesim::niu::for_each_packet<max_page_size>(size, [&] STRIPESIM_PACKET {
        noc_async_write_one_packet<true, posted>(src_local_l1_addr + offset, dst_noc_addr + offset, bytes,
                                                 noc, vc);
    });
}

template <bool posted = false>
FORCE_INLINE void noc_async_write_one_packet_set_state(uint64_t dst_noc_addr, uint32_t size,
                                                       uint8_t noc = noc_index,
                                                       uint8_t vc = NOC_UNICAST_WRITE_VC) {
    namespace niu = stripesim::niu;
    niu::set_write_state(noc, write_cmd_buf, dst_noc_addr, vc, posted)[niu::length] = size;
}

template <bool posted = false>
FORCE_INLINE void noc_async_write_one_packet_with_state(uint32_t src_local_l1_addr,
                                                        uint32_t dst_local_l1_addr, uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::send_write(niu::resume_write(noc, write_cmd_buf, src_local_l1_addr, dst_local_l1_addr), noc, posted);
}

FORCE_INLINE void noc_async_write_set_trid(uint32_t trid = 0, uint8_t noc = noc_index) {
    stripesim::niu::CommandBuffer(noc, write_cmd_buf).set_transaction_id(trid);
}

template <bool update_counter = true, bool posted = false>
FORCE_INLINE void noc_async_write_one_packet_with_trid(uint32_t src_local_l1_addr, uint64_t dst_noc_addr,
                                                       uint32_t size, uint32_t trid,
                                                       uint8_t cmd_buf = write_cmd_buf,
                                                       uint8_t noc = noc_index,
                                                       uint8_t vc = NOC_UNICAST_WRITE_VC) {
    namespace niu = stripesim::niu;
    niu::CommandBuffer buffer(noc, cmd_buf);
    buffer.set_transaction_id(trid);
    niu::fill_write(buffer, niu::command(niu::write, vc, posted), src_local_l1_addr, dst_noc_addr, size);
    niu::send_write(buffer, noc, posted, update_counter || stripesim::is_blackhole);
}

template <bool posted = false>
FORCE_INLINE void noc_async_write_one_packet_with_trid_set_state(uint64_t dst_noc_addr,
                                                                 uint8_t cmd_buf = write_cmd_buf,
                                                                 uint8_t noc = noc_index,
                                                                 uint8_t vc = NOC_UNICAST_WRITE_VC) {
    stripesim::niu::set_write_state(noc, cmd_buf, dst_noc_addr, vc, posted);
}

template <bool update_counter = true, bool posted = false>
FORCE_INLINE void noc_async_write_one_packet_with_trid_with_state(uint32_t src_local_l1_addr,
                                                                  uint32_t dst_local_l1_addr, uint32_t size,
                                                                  uint32_t trid,
                                                                  uint8_t cmd_buf = write_cmd_buf,
                                                                  uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::CommandBuffer(noc, cmd_buf).set_transaction_id(trid);
    auto buffer = niu::resume_write(noc, cmd_buf, src_local_l1_addr, dst_local_l1_addr);
    buffer[niu::length] = size;
    niu::send_write(buffer, noc, posted, update_counter || stripesim::is_blackhole);
}

/// Inline writes to L1 are unsafe on Blackhole, so there the word is staged and goes as an ordinary write,
/// which replaces any state that was set for writes.
template <InlineWriteDst dst_type = InlineWriteDst::DEFAULT, bool posted = false, bool flush = true>
FORCE_INLINE void noc_inline_dw_write(uint64_t addr, uint32_t val, uint8_t be = 0xF, uint8_t noc = noc_index,
                                      uint8_t vc = NOC_UNICAST_WRITE_VC, uint32_t customized_src_addr = 0) {
    namespace niu = stripesim::niu;
    const bool to_l1 = dst_type == InlineWriteDst::DEFAULT ? static_cast<uint32_t>(addr) < MEM_L1_SIZE
                                                           : dst_type == InlineWriteDst::L1;
    if (stripesim::is_blackhole && to_l1) {
        const uint32_t slot =
            customized_src_addr != 0 ? customized_src_addr : niu::inline_write_slot(noc, addr);
        if constexpr (flush) {
            niu::spin_on_count<niu::Barrier::writes_flushed, niu::nonposted_writes_sent>(noc);
            niu::spin_on_count<niu::Barrier::posted_writes_flushed, niu::posted_writes_sent>(noc);
        }
        stripesim::word_at(slot) = val;
        return niu::write_packet(noc, write_cmd_buf, slot, addr, 4, vc, posted);
    }
    niu::CommandBuffer buffer(noc, write_at_cmd_buf);
    buffer[niu::data] = val;
    buffer[niu::control] = niu::command(niu::write | niu::inline_data, vc, posted);
    buffer.set_address(niu::target_address, addr);
    buffer[niu::length] = be;
    niu::send_write(buffer, noc, posted);
}
