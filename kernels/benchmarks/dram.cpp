// Reads or writes one page of one bank, or one page of each bank in turn, many times over. Then one barrier.
// Compile-time arguments: write, interleaved. Common argument: the DRAM address. Runtime argument: the first
// page.
#include "benchmark.hpp"

constexpr bool writing = get_compile_time_arg_val(0) != 0;
constexpr bool interleaved = get_compile_time_arg_val(1) != 0;

void kernel_main() {
    Benchmark run;
    const InterleavedAddrGen<true> buffer{Benchmark::argument(0), run.bytes};
    auto first = get_arg_val<uint32_t>(0);

    run.meet();
    run.timed_as_if_constant([&](uint32_t bytes, uint32_t transactions) INLINED {
        asm volatile(""
                     : "+r"(first));  // or the cases would share the first page's address, ahead of the zone
        for (uint32_t i = 0; i < transactions; ++i) {
            const uint64_t page = buffer.get_noc_addr(interleaved ? (first + i) % NUM_DRAM_BANKS : first);
            if constexpr (writing) {
                noc_async_write(run.local, page, bytes);
            } else {
                noc_async_read(page, run.local, bytes);
            }
        }
        writing ? noc_async_write_barrier() : noc_async_read_barrier();
    });
}
