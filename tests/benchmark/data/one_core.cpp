// Hashes a table so many times. Then, given a delay, it counts up semaphore 0 that slowly; without one it
// waits for each count.
#include "api/dataflow/dataflow_api.h"

uint32_t table[64];

void kernel_main() {
    const auto hashes = get_arg_val<uint32_t>(0);
    const auto waits = get_arg_val<uint32_t>(1);
    const auto delay = get_arg_val<uint32_t>(2);

    uint32_t hash = 1;
    for (uint32_t i = 0; i < hashes; ++i) {
        hash = (hash ^ table[hash >> 26]) * 16777619 + i;
        if (hash % 8 == 0) table[i % 64] += hash;
    }
    DPRINT << hash << ENDL();

    auto* semaphore = reinterpret_cast<volatile uint32_t*>(get_semaphore(0));
    for (uint32_t count = 1; count <= waits; ++count) {
        if (delay == 0) {
            noc_semaphore_wait_min(semaphore, count);
        } else {
            riscv_wait(delay);
            noc_semaphore_set(semaphore, count);
        }
    }
}
