// Goes round this core's own pages of an interleaved buffer, at most 16 of them. Then one barrier.
// Compile-time argument: write. Common argument: the buffer's address. Runtime argument: the core's position.
#include "benchmark.hpp"

constexpr bool writing = get_compile_time_arg_val(0) != 0;

void kernel_main() {
    const Benchmark run;
    const InterleavedAddrGen<true> buffer{.bank_base_address = Benchmark::argument(0),
                                          .page_size = run.bytes};
    const uint32_t pages = std::min<uint32_t>(run.transactions, 16);
    const uint32_t first = get_arg_val<uint32_t>(0) * pages;

    run.meet();
    run.timed([&] {
        for (uint32_t done = 0; done < run.transactions; done += pages) {
            for (uint32_t page = first; page < first + pages; ++page) {
                riscv_wait(run.padding);
                if constexpr (writing) {
                    noc_async_write_one_packet(run.local, buffer.get_noc_addr(page), run.bytes);
                } else {
                    noc_async_read_one_packet(buffer.get_noc_addr(page), run.local, run.bytes);
                }
            }
        }
        writing ? noc_async_write_barrier() : noc_async_read_barrier();
    });
}
