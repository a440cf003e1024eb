// Foundry's DRAM capacity reader (dcherrera/Foundry, tt/tests/test_dram_capacity.c): it goes round and round
// a working set in one bank, with a barrier after each batch of reads. CB 0 must hold one batch.
#include "api/dataflow/dataflow_api.h"

void kernel_main() {
    const uint32_t bank = get_arg_val<uint32_t>(0);
    const uint32_t address = get_arg_val<uint32_t>(1);
    const uint32_t read_bytes = get_arg_val<uint32_t>(2);
    const uint32_t reads_per_batch = get_arg_val<uint32_t>(3);
    // The working set is this many blocks of `read_bytes`, `stride` bytes apart.
    const uint32_t blocks = get_arg_val<uint32_t>(4);
    const uint32_t stride = get_arg_val<uint32_t>(5);
    const uint32_t first_block = get_arg_val<uint32_t>(6);
    const uint32_t batches = get_arg_val<uint32_t>(7);

    const uint32_t slots = get_write_ptr(0);
    uint32_t block = first_block % blocks;
    for (uint32_t batch = 0; batch < batches; ++batch) {
        for (uint32_t read = 0; read < reads_per_batch; ++read) {
            noc_async_read(get_noc_addr_from_bank_id<true>(bank, address + block * stride),
                           slots + read * read_bytes, read_bytes);
            if (++block == blocks) block = 0;
        }
        noc_async_read_barrier();
    }
}
