#pragma once

#include "multicast.hpp"

namespace stripesim {

template <bool at_least>
FORCE_INLINE void wait_for_semaphore(volatile uint32_t* semaphore, uint32_t value) {
    const auto address = reinterpret_cast<uintptr_t>(semaphore);
    mark<Marker::sync>();
    mark<Marker::semaphore_wait_begin>(address, value, at_least);
    do {
        invalidate_l1_cache();
    } while (at_least ? *semaphore < value : *semaphore != value);
    end_wait();
}

namespace niu {

inline constexpr uint32_t atomic_answer_address = 4;

/// tt-metal asks for an answer to every atomic on Blackhole, and to every multicast one, posted or not.
template <bool asked_posted, bool to_many>
FORCE_INLINE void increment(uint32_t noc, uint64_t address, uint32_t amount, uint32_t vc,
                            uint32_t receivers) {
    constexpr bool posted = asked_posted && !is_blackhole && !to_many;
    constexpr uint32_t add_to_32_bits = 1 << 12 | 31 << 2;
    const uint32_t word_in_line = static_cast<uint32_t>(address) / 4 % 4;
    CommandBuffer buffer(noc, write_at_cmd_buf);
    // In dynamic mode reads share the buffer, so each atomic looks up this core and says where its answer
    // goes.
    if constexpr (noc_mode == DM_DYNAMIC_NOC) {
        [[maybe_unused]] const uint32_t node = register_at(noc, STRIPESIM_NIU_NODE_ID);
        buffer[return_address] = atomic_answer_address;
    }
    buffer.set_address(target_address, address);
    buffer[control] = command(to_many ? atomic | multicast : atomic, vc, posted);
    buffer[length] = add_to_32_bits | word_in_line;
    buffer[data] = amount;
    if constexpr (to_many) mark<Marker::multicast_receivers>(noc, receivers);
    send_and_count(
        buffer, [&]() __attribute__((always_inline)) {
            if constexpr (!posted) expect<atomic_responses>(noc, receivers);
        });
}

}  // namespace niu
}  // namespace stripesim

STRIPESIM_FIRMWARE uint32_t* sem_l1_base[] = {reinterpret_cast<uint32_t*>(stripesim::abi::semaphore_base)};

template <ProgrammableCoreType type = ProgrammableCoreType::TENSIX>
FORCE_INLINE uintptr_t get_semaphore(uint32_t semaphore_id) {
    static_assert(type == ProgrammableCoreType::TENSIX, "Ethernet cores are not simulated");
    return reinterpret_cast<uintptr_t>(sem_l1_base[0]) + stripesim::abi::semaphore_stride * semaphore_id;
}

FORCE_INLINE void noc_semaphore_wait(volatile uint32_t* sem_addr, uint32_t val) {
    stripesim::wait_for_semaphore<false>(sem_addr, val);
}

FORCE_INLINE void noc_semaphore_wait_min(volatile uint32_t* sem_addr, uint32_t val) {
    stripesim::wait_for_semaphore<true>(sem_addr, val);
}

FORCE_INLINE void noc_semaphore_set(volatile uint32_t* sem_addr, uint32_t val) {
    stripesim::compiler_barrier();
    stripesim::mark<stripesim::Marker::sync>();
    stripesim::mark<stripesim::Marker::semaphore_set>(reinterpret_cast<uintptr_t>(sem_addr), val);
    *sem_addr = val;
}

template <bool posted = false>
FORCE_INLINE void noc_semaphore_inc(uint64_t addr, uint32_t incr, uint8_t noc = noc_index,
                                    uint8_t vc = NOC_UNICAST_WRITE_VC) {
    stripesim::niu::increment<posted, false>(noc, addr, incr, vc, 1);
}

template <bool posted = false>
FORCE_INLINE void noc_semaphore_inc_multicast(uint64_t addr, uint32_t incr, uint32_t num_dests,
                                              uint8_t noc = noc_index, uint8_t vc = NOC_MULTICAST_WRITE_VC) {
    stripesim::niu::increment<posted, true>(noc, addr, incr, vc, num_dests);
}

FORCE_INLINE void noc_semaphore_set_remote(uint32_t src_local_l1_addr, uint64_t dst_noc_addr,
                                           uint8_t noc = noc_index) {
    stripesim::niu::write_packet(noc, write_reg_cmd_buf, src_local_l1_addr, dst_noc_addr, 4,
                                 NOC_UNICAST_WRITE_VC, false);
}

FORCE_INLINE void noc_semaphore_set_multicast(uint32_t src_local_l1_addr, uint64_t dst_noc_addr_multicast,
                                              uint32_t num_dests, bool linked = false,
                                              uint8_t noc = noc_index, uint8_t vc = NOC_MULTICAST_WRITE_VC) {
    stripesim::niu::send_multicast<4>({noc, num_dests, linked, false, vc}, write_reg_cmd_buf,
                                      src_local_l1_addr, dst_noc_addr_multicast, 4);
}

FORCE_INLINE void noc_semaphore_set_multicast_loopback_src(uint32_t src_local_l1_addr,
                                                           uint64_t dst_noc_addr_multicast,
                                                           uint32_t num_dests, bool linked = false,
                                                           uint8_t noc = noc_index) {
    stripesim::niu::send_multicast<4>({noc, num_dests, linked, true}, write_reg_cmd_buf, src_local_l1_addr,
                                      dst_noc_addr_multicast, 4);
}
