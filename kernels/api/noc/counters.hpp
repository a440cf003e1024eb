#pragma once

#include "niu.hpp"

// What this RISC has asked of each NoC. A barrier waits until the NIU's counter equals one of these.
STRIPESIM_FIRMWARE uint32_t noc_reads_num_issued[NUM_NOCS];
STRIPESIM_FIRMWARE uint32_t noc_nonposted_writes_num_issued[NUM_NOCS];
STRIPESIM_FIRMWARE uint32_t noc_nonposted_writes_acked[NUM_NOCS];
STRIPESIM_FIRMWARE uint32_t noc_nonposted_atomics_acked[NUM_NOCS];
STRIPESIM_FIRMWARE uint32_t noc_posted_writes_num_issued[NUM_NOCS];

namespace stripesim::niu {

template <Status counter>
FORCE_INLINE uint32_t& own_count(uint32_t noc) {
    if constexpr (counter == read_responses) return noc_reads_num_issued[noc];
    if constexpr (counter == nonposted_writes_sent) return noc_nonposted_writes_num_issued[noc];
    if constexpr (counter == write_acks) return noc_nonposted_writes_acked[noc];
    if constexpr (counter == atomic_responses) return noc_nonposted_atomics_acked[noc];
    return noc_posted_writes_num_issued[noc];
}

/// In dynamic mode the counts are in L1, where the other RISC can see them.
template <Status counter>
FORCE_INLINE volatile uint32_t& shared_count(uint32_t risc, uint32_t noc) {
    return word_at(abi::shared_counters_base + 4 * (counter * 4 + risc * 2 + noc));
}

template <Status counter>
FORCE_INLINE void expect(uint32_t noc, uint32_t count = 1) {
    if constexpr (noc_mode == DM_DYNAMIC_NOC) {
        volatile uint32_t& shared = shared_count<counter>(STRIPESIM_RISC % 2, noc);
        shared = shared + count;
    } else {
        own_count<counter>(noc) += count;
    }
}

/// In dynamic mode the count comes first, so that the NIU's is never ahead of the other RISC's view.
template <class Count>
FORCE_INLINE void send_and_count(CommandBuffer buffer, Count count) {
    if constexpr (noc_mode == DM_DYNAMIC_NOC) count();
    buffer.send();
    if constexpr (noc_mode == DM_DEDICATED_NOC) count();
}

template <Status counter>
FORCE_INLINE bool has_caught_up(uint32_t noc) {
    const uint32_t counted = status(noc, counter);
    if constexpr (noc_mode == DM_DYNAMIC_NOC) {
        return counted == shared_count<counter>(0, noc) + shared_count<counter>(1, noc);
    } else {
        return counted == own_count<counter>(noc);
    }
}

}  // namespace stripesim::niu
