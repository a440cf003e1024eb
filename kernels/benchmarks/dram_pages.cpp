// Goes round this core's own pages of an interleaved buffer, at most 16 of them. Then one barrier.
// Compile-time arguments: write, bytes, the accessor's. Common argument: the buffer's address.
// Runtime argument: the core's position.
#include "benchmark.hpp"

constexpr bool writing = get_compile_time_arg_val(0) != 0;
constexpr uint32_t page_bytes = get_compile_time_arg_val(1);

void kernel_main() {
    Benchmark run;
    const auto buffer = TensorAccessor(TensorAccessorArgs<2>(), Benchmark::argument(0), page_bytes);
    const uint32_t pages = std::min<uint32_t>(run.transactions, 16);
    const uint32_t first = get_arg_val<uint32_t>(0) * pages;

    run.meet();
    run.timed([&]() INLINED {
        for (uint32_t done = 0; done < run.transactions; done += pages) {
            for (uint32_t page = 0; page < pages; ++page) {
                const uint64_t address = buffer.get_noc_addr(first + page);
                if constexpr (writing) {
                    noc_async_write(run.local, address, page_bytes);
                } else {
                    noc_async_read(address, run.local, page_bytes);
                }
            }
        }
        writing ? noc_async_write_barrier() : noc_async_read_barrier();
    });
}
