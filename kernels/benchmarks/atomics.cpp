// Increments semaphore 0 of one core many times, with a barrier after each. Common arguments: that core's x
// and y.
#include "benchmark.hpp"

void kernel_main() {
    Benchmark run;
    const uint64_t semaphore = get_noc_addr(Benchmark::argument(0), Benchmark::argument(1), get_semaphore(0));

    run.timed([&]() INLINED {
        for (uint32_t i = 0; i < run.transactions; ++i) {
            noc_semaphore_inc(semaphore, run.bytes);
            noc_async_atomic_barrier();
        }
    });
}
