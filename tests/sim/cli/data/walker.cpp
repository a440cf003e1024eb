// Reads a few pages from each DRAM bank in turn, and then works for a while.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    constexpr uint32_t page = 2048;
    constexpr uint32_t pages = 8;
    const uint32_t address = get_arg_val<uint32_t>(0);
    const uint32_t first_bank = get_arg_val<uint32_t>(1);
    const uint32_t work = get_arg_val<uint32_t>(2);

    for (uint32_t step = 0; step < NUM_DRAM_BANKS; ++step) {
        const uint64_t from = get_noc_addr_from_bank_id<true>((first_bank + step) % NUM_DRAM_BANKS, address);
        for (uint32_t k = 0; k < pages; ++k)
            noc_async_read(from + uint64_t{k} * page, get_write_ptr(0) + (step * pages + k) * page, page);
    }
    noc_async_read_barrier();
    riscv_wait(work);
}
