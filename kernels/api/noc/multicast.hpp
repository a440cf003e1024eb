#pragma once

#include "writes.hpp"

namespace stripesim::niu {

struct Multicast {
    uint32_t noc;
    /// Only the software counters see this: the NIU sends to whichever cores the rectangle holds.
    uint32_t receivers;
    bool linked;
    bool loopback = false;
    uint32_t vc = NOC_MULTICAST_WRITE_VC;
    bool posted = false;
};

template <uint32_t max_size>
FORCE_INLINE void send_multicast(Multicast how, uint32_t buffer_index, uint32_t from, uint64_t to,
                                 uint32_t size) {
    const uint32_t kind = write | multicast | (how.linked ? uint32_t{linked} : 0) |
                          (how.loopback ? uint32_t{include_sender} : 0);
    for_each_packet<max_size>(size, [&] STRIPESIM_PACKET {
        CommandBuffer buffer(how.noc, buffer_index);
        fill_write(buffer, command(kind, how.vc, how.posted), from + offset, to + offset, bytes);
        mark<Marker::multicast_receivers>(how.noc, how.receivers);
        send_write(buffer, how.noc, how.posted, true, how.receivers);
    });
}

}  // namespace stripesim::niu

template <uint32_t max_page_size = stripesim::niu::any_size>
FORCE_INLINE void noc_async_write_multicast(uint32_t src_local_l1_addr, uint64_t dst_noc_addr_multicast,
                                            uint32_t size, uint32_t num_dests, bool linked = false,
                                            uint8_t noc = noc_index, uint8_t vc = NOC_MULTICAST_WRITE_VC) {
    stripesim::niu::send_multicast<max_page_size>({noc, num_dests, linked, false, vc}, write_cmd_buf,
                                                  src_local_l1_addr, dst_noc_addr_multicast, size);
}

template <bool enable_noc_tracing = true>
FORCE_INLINE void noc_async_write_multicast_one_packet(uint32_t src_local_l1_addr,
                                                       uint64_t dst_noc_addr_multicast, uint32_t size,
                                                       uint32_t num_dests, bool linked = false,
                                                       uint8_t noc = noc_index) {
    noc_async_write_multicast<NOC_MAX_BURST_SIZE>(src_local_l1_addr, dst_noc_addr_multicast, size, num_dests,
                                                  linked, noc);
}

FORCE_INLINE void noc_async_write_multicast_loopback_src(uint32_t src_local_l1_addr,
                                                         uint64_t dst_noc_addr_multicast, uint32_t size,
                                                         uint32_t num_dests, bool linked = false,
                                                         uint8_t noc = noc_index) {
    stripesim::niu::send_multicast<stripesim::niu::any_size>({noc, num_dests, linked, true}, write_cmd_buf,
                                                             src_local_l1_addr, dst_noc_addr_multicast, size);
}
