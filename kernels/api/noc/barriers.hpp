#pragma once

#include "counters.hpp"

namespace stripesim::niu {

using abi::Barrier;

template <Barrier kind, Status counter>
FORCE_INLINE void spin_on_count(uint32_t noc) {
    mark<Marker::barrier_begin>(static_cast<uint32_t>(kind), noc, 0);
    do {
        if constexpr (noc_mode == DM_DYNAMIC_NOC) invalidate_l1_cache();
    } while (!has_caught_up<counter>(noc));
    end_wait();
}

template <Barrier kind, Status counter>
FORCE_INLINE void wait_for_count(uint32_t noc) {
    spin_on_count<kind, counter>(noc);
    invalidate_l1_cache();
}

template <Barrier kind, Status first_counter>
FORCE_INLINE void wait_for_id(uint32_t noc, uint32_t id) {
    mark<Marker::barrier_begin>(static_cast<uint32_t>(kind), noc, id);
    while (status(noc, first_counter + id) != 0) {
    }
    end_wait();
    invalidate_l1_cache();
}

template <Status counter>
FORCE_INLINE bool test_count(uint32_t noc) {
    if (!has_caught_up<counter>(noc)) return false;
    compiler_barrier();
    return true;
}

template <Status first_counter>
FORCE_INLINE bool test_id(uint32_t noc, uint32_t id) {
    if (status(noc, first_counter + id) != 0) return false;
    compiler_barrier();
    return true;
}

}  // namespace stripesim::niu

FORCE_INLINE void noc_async_read_barrier(uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::wait_for_count<niu::Barrier::reads, niu::read_responses>(noc);
}

FORCE_INLINE void noc_async_write_barrier(uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::wait_for_count<niu::Barrier::writes, niu::write_acks>(noc);
}

FORCE_INLINE void noc_async_writes_flushed(uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::wait_for_count<niu::Barrier::writes_flushed, niu::nonposted_writes_sent>(noc);
}

FORCE_INLINE void noc_async_posted_writes_flushed(uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::wait_for_count<niu::Barrier::posted_writes_flushed, niu::posted_writes_sent>(noc);
}

FORCE_INLINE void noc_async_atomic_barrier(uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::wait_for_count<niu::Barrier::atomics, niu::atomic_responses>(noc);
}

FORCE_INLINE void noc_async_full_barrier(uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    if constexpr (noc_mode == DM_DEDICATED_NOC) invalidate_l1_cache();
    niu::spin_on_count<niu::Barrier::reads, niu::read_responses>(noc);
    niu::spin_on_count<niu::Barrier::writes_flushed, niu::nonposted_writes_sent>(noc);
    niu::spin_on_count<niu::Barrier::writes, niu::write_acks>(noc);
    niu::spin_on_count<niu::Barrier::atomics, niu::atomic_responses>(noc);
    niu::spin_on_count<niu::Barrier::posted_writes_flushed, niu::posted_writes_sent>(noc);
}

FORCE_INLINE void noc_async_read_barrier_with_trid(uint32_t trid, uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::wait_for_id<niu::Barrier::reads_with_id, niu::first_outstanding>(noc, trid);
}

FORCE_INLINE void noc_async_write_barrier_with_trid(uint32_t trid, uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::wait_for_id<niu::Barrier::writes_with_id, niu::first_outstanding>(noc, trid);
}

FORCE_INLINE void noc_async_write_flushed_with_trid(uint32_t trid, uint8_t noc = noc_index) {
    namespace niu = stripesim::niu;
    niu::wait_for_id<niu::Barrier::writes_flushed_with_id, niu::first_outgoing>(noc, trid);
}

FORCE_INLINE void reset_noc_trid_barrier_counter(uint32_t id_mask = NOC_CLEAR_OUTSTANDING_REQ_MASK,
                                                 uint32_t noc = noc_index) {
    stripesim::niu::register_at(noc, stripesim::niu::clear_outstanding) = id_mask;
}
