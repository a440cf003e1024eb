// Multicast and semaphores, on a block of four cores.
#include "bench.hpp"
#include "hostdevcommon/common_values.hpp"

enum SemaphoreId : uint32_t { ready, sent, looped, relayed, counted, seven };

volatile uint32_t* semaphore(SemaphoreId id) { return words_at(get_semaphore(id)); }

struct Slots {
    const uint32_t whole = fresh(long_bytes), one = fresh(), looped = fresh();
};

void lead(const Block& block, const Slots& slots) {
    noc_semaphore_wait(semaphore(ready), 3 * 2);
    noc_async_write_multicast(counting(100, long_bytes), block.all(slots.whole), long_bytes, 3, true);
    noc_async_write_multicast_one_packet(counting(200), block.all(slots.one), page_bytes, 3, true);
    noc_semaphore_set(semaphore(sent), VALID);
    noc_semaphore_set_multicast(get_semaphore(sent), block.all(get_semaphore(sent)), 3);
    noc_async_write_multicast_loopback_src(counting(300), block.all(slots.looped), page_bytes, 4);
    noc_semaphore_set_multicast_loopback_src(get_semaphore(seven), block.all(get_semaphore(looped)), 4);
    noc_semaphore_set_remote(get_semaphore(seven),
                             get_noc_addr(block.high_x, block.high_y, get_semaphore(relayed)));
    noc_semaphore_inc_multicast(block.all(get_semaphore(counted)), 5, 3);
    noc_async_write_barrier();
    noc_async_atomic_barrier();
    ASSERT(NOC_STATUS_READ_REG(noc_index, NIU_MST_ATOMIC_RESP_RECEIVED) == 3);
    ASSERT(*words_at(slots.whole) == 0 && *semaphore(counted) == 0);
}

void follow(const Block& block, const Slots& slots) {
    ASSERT(*semaphore(sent) == INVALID);
    noc_semaphore_inc(get_noc_addr(block.low_x, block.low_y, get_semaphore(ready)), 2);
    noc_async_atomic_barrier();
    ASSERT(NOC_STATUS_READ_REG(noc_index, NIU_MST_ATOMIC_RESP_RECEIVED) == 1);
    noc_semaphore_wait(semaphore(sent), VALID);
    ASSERT(counts_from(200, slots.one) && counts_from(100, slots.whole, long_bytes));
    noc_semaphore_wait_min(semaphore(counted), 2);
    ASSERT(*semaphore(counted) == 5);
    while (block.is_last() && *semaphore(relayed) != 7) invalidate_l1_cache();
}

void kernel_main() {
    const Block block;
    const Slots slots;
    ASSERT(get_semaphore(1) == get_semaphore(0) + 16);
    block.leads ? lead(block, slots) : follow(block, slots);
    noc_semaphore_wait(semaphore(looped), 7);
    ASSERT(counts_from(300, slots.looped));
    DPRINT("done\n");
}
