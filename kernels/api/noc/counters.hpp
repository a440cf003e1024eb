#pragma once

#include "niu.hpp"

// What this RISC has asked of each NoC. A barrier waits until the NIU's counter equals one of these.
uint32_t noc_reads_num_issued[NUM_NOCS];
uint32_t noc_nonposted_writes_num_issued[NUM_NOCS];
uint32_t noc_nonposted_writes_acked[NUM_NOCS];
uint32_t noc_nonposted_atomics_acked[NUM_NOCS];
uint32_t noc_posted_writes_num_issued[NUM_NOCS];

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

/// Comes before the command is sent, so that the NIU's counter is never ahead of the other RISC's view.
template <Status counter>
FORCE_INLINE void expect(uint32_t noc, uint32_t count = 1) {
    if constexpr (noc_mode == DM_DYNAMIC_NOC) {
        volatile uint32_t& shared = shared_count<counter>(STRIPESIM_RISC % 2, noc);
        shared = shared + count;
    } else {
        own_count<counter>(noc) += count;
    }
}

FORCE_INLINE void expect_write(uint32_t noc, bool posted, uint32_t receivers = 1) {
    if (posted) return expect<posted_writes_sent>(noc);
    expect<nonposted_writes_sent>(noc);
    expect<write_acks>(noc, receivers);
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
