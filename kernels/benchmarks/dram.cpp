// Reads or writes one page of one bank, or one page of each bank in turn, many times over. Then one barrier.
// Compile-time arguments: write, interleaved. Common argument: the DRAM address. Runtime argument: the first
// bank.
#include "benchmark.hpp"

constexpr bool writing = get_compile_time_arg_val(0) != 0;
constexpr bool interleaved = get_compile_time_arg_val(1) != 0;

void kernel_main() {
    Benchmark run;
    uint32_t bank = get_arg_val<uint32_t>(0) % NUM_DRAM_BANKS;

    run.meet();
    run.timed([&]() INLINED {
        const uint32_t dram_address = Benchmark::argument(0);
        uint64_t page = get_noc_addr_from_bank_id<true>(bank, dram_address);
        for (uint32_t i = 0; i < run.transactions; ++i) {
            riscv_wait(run.padding);
            if constexpr (interleaved) {
                page = get_noc_addr_from_bank_id<true>(bank, dram_address);
                bank = bank + 1 == NUM_DRAM_BANKS ? 0 : bank + 1;
            }
            if constexpr (writing) {
                noc_async_write_one_packet(run.local, page, run.bytes);
            } else {
                noc_async_read_one_packet(page, run.local, run.bytes);
            }
        }
        writing ? noc_async_write_barrier() : noc_async_read_barrier();
    });
}
