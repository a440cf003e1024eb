// Each transaction takes the banks in turn and reads its share of the bytes from each, in pages of 2 KiB.
// Then one barrier. Common arguments: the DRAM address, and the number of banks or 0 for all.
#include "benchmark.hpp"

constexpr uint32_t page_bytes = 2048;

void kernel_main() {
    Benchmark run;
    const uint32_t dram_address = Benchmark::argument(0);
    const uint32_t banks = Benchmark::argument(1) == 0 ? NUM_DRAM_BANKS : Benchmark::argument(1);
    const uint32_t shard_end = dram_address + run.bytes / banks;

    run.timed([&]() INLINED {
        for (uint32_t i = 0; i < run.transactions; ++i) {
            for (uint32_t bank = 0; bank < banks; ++bank) {
                noc_async_read_set_state(get_noc_addr_from_bank_id<true>(bank, dram_address));
                for (uint32_t page = dram_address; page < shard_end; page += page_bytes) {
                    noc_async_read_with_state(get_noc_addr_from_bank_id<true>(bank, page), run.local,
                                              page_bytes);
                }
            }
        }
        noc_async_read_barrier();
    });
}
